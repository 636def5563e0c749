"""A table as one person sees it: their own, their heat, or their copy of a shared one.

A private message can be changed only through an interaction's token. Every tap brings a new one.
"""

from collections.abc import Hashable
from typing import NamedTuple

from bot.chat.kit.audience import ANYONE, Audience
from bot.chat.kit.kept import Drawing, KeptMessage
from bot.chat.kit.layout import Message
from bot.chat.kit.sent import SentMessage
from bot.chat.play.messages.table.message import table_message
from bot.chat.play.shared_message import TableParts
from bot.engine.table.commands import Version
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.language.phrases import Text
from bot.league.news import ViewWithNews
from bot.store.location import Location


class Shown(NamedTuple):
    version: Version | None = None
    gist: Hashable = None
    """The message is changed unasked only when this does. It is None for one that does not follow the game."""


PLACE_HELD = Shown(gist="words that the table will take the place of")


class PrivateMessage(KeptMessage):
    WHAT = "a private table"

    def __init__(self, parts: TableParts, location: Location, user: int) -> None:
        super().__init__(parts.outbox, location.guild, None)
        self._parts = parts
        self._location = location
        self._user = user
        self.reader: Audience = ANYONE
        self.shown = Shown()
        self._newest: ViewWithNews | None = None
        """This is kept until it has been shown, since the table may be cleared away before then."""
        self._last_word: Message | None = None

    @property
    def in_view_since(self) -> float | None:
        """Count someone whose message is out of reach as absent, since one tap would show them their table."""
        return self._in_view_since if self.is_stuck else super().in_view_since

    def refresh_if_news(self) -> None:
        view = self._parts.tables.registry.view(self._location, self._user) if self.shown.gist else None
        if view and self.shown.gist != _gist(view, self._user):
            self._newest = view
            self.refresh()

    def leave_last_word(self, words: Message) -> None:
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
        return self.draw_table(view, buttons=view.own or view.stage is not Stage.OVER) if view else None

    async def note_shown(self, drawing: Drawing) -> None:
        self.shown = drawing.shows
        if self._newest and self._newest.version == self.shown.version:
            self._newest = None
        self.refresh_if_news()

    async def note_moved(self, replaced: SentMessage | None) -> None:
        if self._location.kind.is_private:  # An old copy of a shared table does no harm.
            await super().note_moved(replaced)


def _follows_the_game(view: TableView, user: int) -> bool:
    """Tell whether this is an own table, or a copy that holds hidden cards."""
    has_secrets = view.traits.private_hands and view.terms.rotate and view.stage is not Stage.OVER
    return view.own or (has_secrets and view.seat(user) is not None)


def _gist(view: TableView, user: int) -> Hashable:
    if view.own and view.stage is not Stage.OVER:
        return view.version
    return view.version.table, view.rounds, view.stage, view.phase, any(seat.id == user for seat in view.asked)
