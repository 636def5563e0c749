"""What everything that sends a message needs."""

from dataclasses import dataclass

import discord

from bot.chat.kit.deliveries import Deliveries, Delivery, for_an_hour
from bot.chat.kit.pacer import Pacer
from bot.chat.kit.sent import SentMessage
from bot.chat.kit.uploads import Uploads
from bot.tasks import Tasks


@dataclass(frozen=True)
class Outbox:
    client: discord.Client
    pacer: Pacer
    uploads: Uploads
    deliveries: Deliveries
    tasks: Tasks

    def delete_soon(self, guild: int, unwanted: SentMessage) -> None:
        self.deliveries.start(Delivery("delete a message", guild, unwanted.delete, for_an_hour(), unwanted.id))
