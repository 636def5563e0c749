"""This module keeps a table current for one person: their own table, their heat, or their copy of a public table.

A private message can be changed only through an interaction's token. Every tap brings a new token.
"""

from collections.abc import Hashable
from typing import NamedTuple

from bot.chat.kit.audience import ANYONE, Audience
from bot.chat.kit.kept import Drawing, KeptMessage
from bot.chat.kit.layout import Message
from bot.chat.kit.sent import SentMessage
from bot.chat.kit.states import State
from bot.chat.play.messages.table.message import table_message
from bot.chat.play.shared_message import TableParts
from bot.engine.table.commands import Version
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.language.phrases import Text
from bot.league.news import ViewWithNews
from bot.store.location import Location


class Shown(NamedTuple):
    """This records what a private message shows."""

    version: Version | None = None
    gist: Hashable = None
    """The message is updated unasked only when its gist changes. A message that does not follow the game has None."""


PLACE_HELD = Shown(gist="words that the table will take the place of")


class PrivateMessage(KeptMessage):
    """A private message shows one table to one person."""

    WHAT = "a private table"

    def __init__(self, parts: TableParts, location: Location, user: int) -> None:
        super().__init__(parts.outbox, location.guild, None)
        self._parts = parts
        self._location = location
        self._user = user
        self.reader: Audience = ANYONE
        self.shown = Shown()
        self._newest: ViewWithNews | None = None
        """The newest view is kept until it has been shown, since the table may be cleared away before then."""
        self._last_word: Message | None = None

    @property
    def in_view_since(self) -> float | None:
        """Return since when the reader has been able to see their table, or None if an update is overdue.

        A stuck message counts as in view, and so its reader as absent, since one tap would show them their table.
        """
        return self._in_view_since if self.is_stuck else super().in_view_since

    def shows_already(self, view: TableView, reader: Audience) -> bool:
        """Tell whether the message is current, and shows this version of the table in this reader's style."""
        return self.state is State.CURRENT and self.shown.version == view.version and self.reader == reader

    def refresh_if_news(self) -> None:
        """Update the message in the background, if it follows the game and the gist of the table has changed."""
        if not self.shown.gist:
            return
        view = self._parts.tables.registry.view(self._location, self._user)
        if view and self.shown.gist != _gist(view, self._user):
            self._newest = view
            self.refresh()

    def leave_last_word(self, words: Message) -> None:
        """Replace the table with these words, in the background."""
        self._last_word = words
        self.refresh()

    def draw_table(self, view: ViewWithNews, remark: Text = "", *, buttons: bool = True) -> Drawing:
        table = table_message(view, self.reader.look, self._parts.emojis, self._user, remark=remark, buttons=buttons)
        gist = _gist(view, self._user) if _follows_the_game(view, self._user) else None
        return Drawing(table, self.reader, Shown(view.version, gist))

    async def draw(self) -> Drawing | None:
        if self._last_word:
            return Drawing(self._last_word, self.reader, Shown())
        view = self._parts.tables.view_to_show(self._location, self._user) or self._newest
        if not view:
            return None
        has_buttons = view.own or view.stage is not Stage.OVER
        return self.draw_table(view, buttons=has_buttons)

    async def note_shown(self, drawing: Drawing) -> None:
        """Record what has been shown, and update again if the table has changed meanwhile."""
        self.shown = drawing.shows
        if self._newest and self._newest.version == self.shown.version:
            self._newest = None
        self.refresh_if_news()

    async def note_moved(self, replaced: SentMessage | None) -> None:
        """Delete the message that this one replaced, if the table is private."""
        if self._location.kind.is_private:  # An old copy of a shared table does no harm.
            await super().note_moved(replaced)


def _follows_the_game(view: TableView, user: int) -> bool:
    """Tell whether a private message is updated unasked, as an own table and a copy with hidden cards are."""
    has_secrets = view.traits.private_hands and view.terms.rotate and view.stage is not Stage.OVER
    return view.own or (has_secrets and view.seat(user) is not None)


def _gist(view: TableView, user: int) -> Hashable:
    """Return a value that changes whenever the reader has something new to see.

    At an own table every change counts. In a copy, only a new round, stage or phase, or the reader's turn, counts.
    """
    if view.own and view.stage is not Stage.OVER:
        return view.version
    is_asked = any(seat.id == user for seat in view.asked)
    return view.version.table, view.rounds, view.stage, view.phase, is_asked
