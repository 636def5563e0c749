"""The public messages of all the open tables."""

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
        """Remember where the stored tables are shown, rounds in play first. A crash may have left any behind."""
        public = [location for location in stored if not location.kind.is_private]
        for location in sorted(public, key=lambda location: self._registry.stage(location) is not Stage.ROUND):
            message = self.get_or_make(location)
            sent, nudge = stored[location]
            message.sent = SentMessage(sent, message.channel) if sent else None
            message.nudge = Nudge(message.channel, nudge) if nudge else None
            message.fall_behind()
            if self._registry.stage(location) is Stage.OVER:
                message.podium = self._parts.tables.view_to_show(location)
            elif self._registry.stage(location) is None:
                self.tell_of_damage(location)

    async def update_all(self) -> None:
        """Bring each up to date, slowly enough that other updates need not queue behind them all."""
        for message in list(self._messages.values()):
            if message.state is State.BEHIND:
                message.prompt()
                await asyncio.sleep(1.2 / BACKGROUND_TURNS_A_SECOND)

    def refresh(self, location: Location) -> None:
        message = self.get(location)
        if message and self._registry.stage(location):
            message.refresh()
        elif message:
            self.let_go(message)

    def let_go(self, message: SharedMessage) -> None:
        """Leave a finished game's message in the channel, without its buttons."""
        del self._messages[message.location]
        message.retries_refusals = False
        message.leave_podium()

    def tell_of_damage(self, location: Location) -> None:
        """Put a notice in the place of a table that has been set aside."""
        if message := self._messages.pop(location, None):
            message.leave_last_word(lambda _: refusal_message(SetAside()))

    async def abandon(self, location: Location) -> None:
        """Settle and close a table whose channel is gone."""
        self._messages.pop(location, None)
        await self._parts.tables.apply_event(location, Abandon())
