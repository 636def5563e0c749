"""What everything that sends a message needs."""

from dataclasses import dataclass

import discord

from bot.chat.kit.deliveries import Deliveries
from bot.chat.kit.pacer import Pacer
from bot.chat.kit.uploads import Uploads
from bot.tasks import Tasks


@dataclass(frozen=True)
class Outbox:
    client: discord.Client
    pacer: Pacer
    uploads: Uploads
    deliveries: Deliveries
    tasks: Tasks
