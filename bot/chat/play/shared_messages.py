"""This module holds the public messages of all the open tables."""

import asyncio
from collections.abc import Mapping

from bot.chat.kit.pacer import BACKGROUND_TURNS_A_SECOND
from bot.chat.kit.sent import SentMessage
from bot.chat.kit.states import State
from bot.chat.play.final_message import FinalMessage
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.nudges import Nudge
from bot.chat.play.shared_message import SharedMessage, TableParts
from bot.engine.table.commands import Abandon
from bot.engine.table.state import Stage
from bot.sessions.tables.commits import SetAside
from bot.store.location import Location, TableKind
from bot.store.rounds.snapshots import Messages


class SharedMessages:
    def __init__(self, parts: TableParts) -> None:
        self._parts = parts
        self._registry = parts.tables.registry
        self._messages: dict[Location, SharedMessage] = {}

    def get(self, location: Location) -> SharedMessage | None:
        return self._messages.get(location)

    def get_or_make(self, location: Location) -> SharedMessage:
        if location not in self._messages:
            kind = FinalMessage if location.kind is TableKind.FINAL else SharedMessage
            self._messages[location] = kind(self._parts, location)
        return self._messages[location]

    def load(self, stored: Mapping[Location, Messages]) -> None:
        """Take up the messages of the stored tables, with rounds in play first.

        Each message is marked as behind, since a crash may have kept its last update from being shown.
        """
        public = [location for location in stored if not location.kind.is_private]
        for location in sorted(public, key=lambda location: self._registry.stage(location) is not Stage.ROUND):
            message = self.get_or_make(location)
            message_id, nudge_id = stored[location]
            message.sent = SentMessage(message_id, message.channel) if message_id else None
            message.nudge = Nudge(message.channel, nudge_id) if nudge_id else None
            message.fall_behind()
            stage = self._registry.stage(location)
            if stage is Stage.OVER:
                message.podium = self._parts.tables.view_to_show(location)
            elif stage is None:  # The stored table could not be read.
                self.tell_of_damage(location)

    async def update_all(self) -> None:
        """Update each message that is behind, slowly enough that other updates need not queue behind them all."""
        for message in list(self._messages.values()):
            if message.state is State.BEHIND:
                message.prompt()
                await asyncio.sleep(1.2 / BACKGROUND_TURNS_A_SECOND)

    def refresh(self, location: Location) -> None:
        """Update a table's message in the background, or let the message go if the table is gone."""
        message = self.get(location)
        if message and self._registry.stage(location):
            message.refresh()
        elif message:
            self.let_go(message)

    def let_go(self, message: SharedMessage) -> None:
        """Stop keeping a message current. A finished game stays in the channel, without its buttons."""
        del self._messages[message.location]
        message.retries_refusals = False
        message.leave_podium()

    def tell_of_damage(self, location: Location) -> None:
        """Put a notice in the place of a table that has been set aside."""
        message = self._messages.pop(location, None)
        if message:
            message.leave_last_word(lambda _: refusal_message(SetAside()))

    async def abandon(self, location: Location) -> None:
        """Settle and close a table whose channel is gone."""
        self._messages.pop(location, None)
        await self._parts.tables.apply_event(location, Abandon())
