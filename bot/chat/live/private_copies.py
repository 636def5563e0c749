"""Private copies of a table: as one person sees it, with their own buttons."""

from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.chat.kit import failures
from bot.chat.kit.layout import Layout, small, text
from bot.chat.kit.replies import Reply
from bot.chat.messages.table import table_message
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView

if TYPE_CHECKING:
    from bot.chat.client import Holecard


@dataclass(slots=True)
class _Copy:
    edit: Callable[[Layout], Awaitable[object]]
    shows: Hashable


class PrivateTables:
    """Where cards are private, a player's latest copy follows the game for as long as Discord lets it be edited."""

    def __init__(self, bot: "Holecard") -> None:
        self._bot = bot
        self._copies: dict[int, dict[int, _Copy]] = {}

    async def show(self, reply: Reply, remark: str = "") -> None:
        channel, interaction = reply.place.channel, reply.interaction
        view = self._bot.tables.require_view(channel, reply.user)
        layout = Layout(text(small(remark)), *table_message(view, self._bot.faces, reply.user).parts)
        followup = None
        if reply.clicked_in_private:
            await reply.update(layout)
        elif not (posted := await reply.send(layout)).answered:
            followup = posted.message

        async def edit(newer: Layout) -> object:
            if followup:
                return await interaction.followup.edit_message(followup, view=newer)
            return await interaction.edit_original_response(view=newer)

        if view.traits.private_hands and view.terms.rotate and view.stage is not Stage.OVER and view.seat(reply.user):
            self._copies.setdefault(channel, {})[reply.user] = _Copy(edit, _news(view, reply.user))
            self.follow(channel)  # The game may have gone on meanwhile.

    async def show_after_a_move(self, reply: Reply) -> None:
        """After a move in public, show its maker what the channel may not see."""
        if self._bot.tables.keeps_secrets(reply.place.channel) and not reply.clicked_in_private:
            await self.show(reply)

    def follow(self, channel: int) -> None:
        """Bring up to date, in the background, each copy whose owner has something new to see."""
        for user, copy in list(self._copies.get(channel, {}).items()):
            view = self._bot.tables.view(channel, user)
            if view and copy.shows != (news := _news(view, user)):
                copy.shows = news
                self._bot.tasks.start(self._edit(channel, user, copy, view))
            if not view or view.stage is Stage.OVER:
                self._copies.pop(channel, None)

    async def _edit(self, channel: int, user: int, copy: _Copy, view: TableView) -> None:
        with suppress(*failures.REQUEST_ERRORS):
            await copy.edit(table_message(view, self._bot.faces, user, buttons=view.stage is not Stage.OVER))
            return
        if self._copies.get(channel, {}).get(user) is copy:  # Dismissed, or its token has run out.
            del self._copies[channel][user]


def _news(view: TableView, user: int) -> Hashable:
    return view.version.table, view.rounds, view.stage, view.phase, any(seat.id == user for seat in view.asked)
