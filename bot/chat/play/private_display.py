"""Tables that only one person sees: their own, or their copy of a shared one.

A private message can be changed only through an interaction's token, so it may be out of reach.
Every tap brings a new token.
"""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import Message, text
from bot.chat.kit.markdown import small
from bot.chat.kit.rendering import render
from bot.chat.kit.replies import Reply
from bot.chat.play.messages.table.message import table_message
from bot.chat.play.shared_message import TOKEN_SECONDS, in_time
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.language.phrases import Text
from bot.sessions.tables import Tables
from bot.store.location import Key, Location
from bot.tasks import Tasks


@dataclass(slots=True)
class _Shown:
    """A private message, and the interaction that can change it."""

    interaction: discord.Interaction
    message: int
    followup: bool
    until: float
    reader: Audience

    @property
    def in_reach(self) -> bool:
        return asyncio.get_running_loop().time() < self.until

    async def edit(self, message: Message) -> None:
        view = await render(message, self.reader)
        if self.followup:
            await self.interaction.followup.edit_message(self.message, **view.as_edit())
        else:
            await self.interaction.edit_original_response(**view.as_edit())

    async def delete(self) -> None:
        with suppress(*failures.REQUEST_ERRORS):
            if self.followup:
                await self.interaction.followup.delete_message(self.message)
            else:
                await self.interaction.delete_original_response()


@dataclass(slots=True)
class _Window:
    shown: _Shown | None = None
    shows: Hashable = None
    painting: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while a paint is in flight, so that an old state never lands on a new one."""


class PrivateDisplay:
    """An own table, and a copy that holds private cards, follow the game for as long as they are in reach."""

    def __init__(self, tables: Tables, emojis: CardEmojis, tasks: Tasks) -> None:
        self._tables, self._emojis, self._tasks = tables, emojis, tasks
        self._windows: dict[Key, dict[int, _Window]] = {}

    async def show(self, reply: Reply, location: Location, remark: Text = "") -> None:
        """In the private message that was tapped, or else in a new one."""
        window = _Window()
        if _is_followed(self._tables.require_view(location, reply.user), reply.user):
            window = self._windows.setdefault(location.key, {}).setdefault(reply.user, window)
        if reply.clicked and window.painting.locked():
            await reply.defer()
        try:
            async with window.painting:
                view, earlier = self._tables.require_view(location, reply.user), window.shown
                table = table_message(view, reply.reader.look, self._emojis, reply.user)
                message = Message([text(small(remark)), *table.parts], table.files)
                window.shown, window.shows = await in_time(_answer(reply, message)), _news(view, reply.user)
                if location.owner and earlier and earlier.in_reach and earlier.message != window.shown.message:
                    self._tasks.start(earlier.delete())
        finally:
            self.follow(location)  # The game may have gone on meanwhile, or the answer may have failed.

    def follow(self, location: Location) -> None:
        """Bring up to date, in the background, each message whose owner has something new to see."""
        stage = self._tables.stage(location)
        for user, window in self._windows.get(location.key, {}).items():
            if (view := self._tables.view(location, user)) and window.shows != _news(view, user):
                self._tasks.start(self._catch_up(window, location, user, view))
        if stage is None or (stage is Stage.OVER and not location.owner):
            self._windows.pop(location.key, None)

    async def _catch_up(self, window: _Window, location: Location, user: int, view: TableView) -> None:
        async with window.painting:
            view = self._tables.view(location, user) or view  # The newest, unless the table has been cleared away.
            if window.shown and window.shown.in_reach and window.shows != (news := _news(view, user)):
                window.shows = news
                buttons = view.terms.solo or view.stage is not Stage.OVER
                message = table_message(view, window.shown.reader.look, self._emojis, user, buttons=buttons)
                try:
                    await in_time(window.shown.edit(message))
                except failures.REQUEST_ERRORS as error:
                    window.shown = window.shown if failures.may_pass(error) else None  # It was dismissed.


async def _answer(reply: Reply, message: Message) -> _Shown:
    until = asyncio.get_running_loop().time() + TOKEN_SECONDS
    if reply.clicked and reply.clicked_in_private:
        await reply.update(message)
        return _Shown(reply.interaction, reply.clicked.id, False, until, reply.reader)
    posted = await reply.send(message)
    return _Shown(reply.interaction, posted.message, not posted.answered, until, reply.reader)


def _is_followed(view: TableView, user: int) -> bool:
    secrets = view.traits.private_hands and view.terms.rotate and view.stage is not Stage.OVER
    return view.terms.solo or (secrets and view.seat(user) is not None)


def _news(view: TableView, user: int) -> Hashable:
    if view.terms.solo and view.stage is not Stage.OVER:
        return view.version
    return view.version.table, view.rounds, view.stage, view.phase, any(seat.id == user for seat in view.asked)
