"""This module gathers the things that are needed to send a message, so that they can be passed around as one."""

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
        """Delete a message in the background, trying for up to an hour."""
        deletion = Delivery("delete a message", guild, unwanted.delete, is_of_use=for_an_hour(), subject=unwanted.id)
        self.deliveries.start(deletion)
