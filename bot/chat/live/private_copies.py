"""Private copies of a table: as one person sees it, with their own buttons."""

from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass

from bot.chat.kit import failures
from bot.chat.kit.faces import Faces
from bot.chat.kit.layout import Message, text
from bot.chat.kit.markdown import small
from bot.chat.kit.rendering import Rendered, render
from bot.chat.kit.replies import Reply
from bot.chat.messages.table import table_message
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.phrases import Text
from bot.place import Place
from bot.sessions.tables import Tables
from bot.tasks import Tasks


@dataclass(slots=True)
class _Copy:
    edit: Callable[[Rendered], Awaitable[object]]
    shows: Hashable


class PrivateCopies:
    """Where cards are private, a player's latest copy follows the game for as long as Discord lets it be edited."""

    def __init__(self, tables: Tables, faces: Faces, tasks: Tasks) -> None:
        self._tables, self._faces, self._tasks = tables, faces, tasks
        self._copies: dict[Place, dict[int, _Copy]] = {}

    async def show(self, reply: Reply, remark: Text = "") -> None:
        place, interaction = reply.place, reply.interaction
        view = self._tables.require_view(place, reply.user)
        message = Message([text(small(remark)), *table_message(view, self._faces, reply.user).parts])
        followup = None
        if reply.clicked_in_private:
            await reply.update(message)
        elif not (posted := await reply.send(message)).answered:
            followup = posted.message

        async def edit(newer: Rendered) -> object:
            if followup:
                return await interaction.followup.edit_message(followup, view=newer)
            return await interaction.edit_original_response(view=newer)

        if view.traits.private_hands and view.terms.rotate and view.stage is not Stage.OVER and view.seat(reply.user):
            self._copies.setdefault(place, {})[reply.user] = _Copy(edit, _news(view, reply.user))
            self.follow(place)  # The game may have gone on meanwhile.

    async def show_after_a_move(self, reply: Reply) -> None:
        """After a move in public, show its maker what the channel may not see."""
        if self._tables.keeps_secrets(reply.place) and not reply.clicked_in_private:
            await self.show(reply)

    def follow(self, place: Place) -> None:
        """Bring up to date, in the background, each copy whose owner has something new to see."""
        for user, copy in list(self._copies.get(place, {}).items()):
            view = self._tables.view(place, user)
            if view and copy.shows != (news := _news(view, user)):
                copy.shows = news
                self._tasks.start(self._edit(place, user, copy, view))
            if not view or view.stage is Stage.OVER:
                self._copies.pop(place, None)

    async def _edit(self, place: Place, user: int, copy: _Copy, view: TableView) -> None:
        with suppress(*failures.REQUEST_ERRORS):
            await copy.edit(await render(table_message(view, self._faces, user, buttons=view.stage is not Stage.OVER)))
            return
        if self._copies.get(place, {}).get(user) is copy:  # Dismissed, or its token has run out.
            del self._copies[place][user]


def _news(view: TableView, user: int) -> Hashable:
    return view.version.table, view.rounds, view.stage, view.phase, any(seat.id == user for seat in view.asked)
