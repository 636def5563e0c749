"""Keeping each shared table's one message current, whatever Discord does."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import Message, note
from bot.chat.kit.pacer import Pacer
from bot.chat.kit.rendering import NOBODY, Rendered, render
from bot.chat.kit.replies import Posted, Reply
from bot.chat.play import nudges
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.messages.table.message import table_message
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_message import Handle, SharedMessage, in_time
from bot.engine.refusal import Refused, WayOut
from bot.engine.table.commands import Abandon
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.language.phrases import phrase
from bot.preferences import Look
from bot.sessions.tables import SET_ASIDE, Tables
from bot.store.db.database import Database, Unsaved
from bot.store.location import Location
from bot.store.rounds.snapshots import Messages, Snapshots
from bot.tasks import Tasks

log = logging.getLogger(__name__)

T = TypeVar("T")
REQUESTS_A_SECOND = 25
"""For paints that no interaction's token covers. Half of Discord's global limit, which leaves room for the rest."""
EDITS_BEFORE_A_NEW_POST = 3
"""discord.py waits out the cap on editing old messages, so from here that cap looks like any passing failure."""
LONGEST_RETRY_SECONDS = 60
REPEAT_SECONDS = 60
_COUNTED = phrase("That counted. `/table show` shows the table.")
_SET_ASIDE = refusal_message(Refused(SET_ASIDE, WayOut.NEW_GAME))


class SharedDisplay:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        tables: Tables,
        snapshots: Snapshots,
        private: PrivateDisplay,
        emojis: CardEmojis,
        tasks: Tasks,
        clock: Callable[[], float],
    ) -> None:
        self._client, self._tables, self._snapshots, self._private = client, tables, snapshots, private
        self._db, self._emojis, self._tasks, self._clock = db, emojis, tasks, clock
        self._canvases: dict[Location, SharedMessage] = {}
        self._pacer = Pacer(REQUESTS_A_SECOND)

    def take_up(self, shown: Mapping[Location, Messages]) -> None:
        """Remember where stored shared tables are shown, rounds in play first."""
        shared = [location for location in shown if not location.owner]
        for location in sorted(shared, key=lambda location: self._tables.stage(location) is not Stage.ROUND):
            message, nudge = shown[location]
            handle = Handle(self._client, location.channel, message) if message else None
            if stage := self._tables.stage(location):
                podium = self._tables.view(location) if stage is Stage.OVER else None
                self._canvases[location] = SharedMessage(location, handle, stale=True, podium=podium, nudge=nudge)
            elif handle:
                self._tasks.start(self._leave_last_word(SharedMessage(location), handle, lambda _: _SET_ASIDE))

    def give_notice(self, location: Location) -> None:
        """In the message of a table that has been set aside."""
        if (canvas := self._canvases.pop(location, None)) and canvas.handle:
            canvas.call_off_retry()
            self._tasks.start(self._leave_last_word(canvas, canvas.handle, lambda _: _SET_ASIDE))

    def stop(self) -> None:
        for canvas in self._canvases.values():
            canvas.call_off_retry()

    def refresh(self, location: Location) -> None:
        """Repaint in the background, though no sooner than a failed paint is to be tried again."""
        if canvas := self._canvases.get(location):
            canvas.stale = True
            canvas.barred &= bool(self._tables.stage(location))  # Once the table is gone, a last paint clears up.
            if not canvas.retry:
                self.catch_up(location)

    def struggling(self, location: Location) -> bool:
        """Whether Discord is failing to show this table, in a way that should pass."""
        canvas = self._canvases.get(location)
        return bool(canvas and canvas.failures)

    def catch_up(self, location: Location) -> None:
        """Repaint in the background if the message is behind."""
        if (canvas := self._canvases.get(location)) and canvas.stale and not canvas.barred:
            self._tasks.start(self._paint_in_turn(canvas))

    def wake(self, location: Location) -> None:
        """Someone is using the channel, so a paint that was refused is worth one more try."""
        if canvas := self._canvases.get(location):
            canvas.barred = False
            self.catch_up(location)

    async def answer(self, reply: Reply) -> None:
        """Answer a request that changed the table: in the tapped message, or else at the bottom of the channel.

        If the channel may gain no message, the table changes where it is, even over a podium.
        """
        reply.counted = _COUNTED
        canvas = self._canvases.get(reply.location) or SharedMessage(reply.location)
        self._canvases[reply.location] = canvas
        canvas.stale, canvas.barred, canvas.may_attach = True, False, reply.channel.may_attach
        if not reply.may_post and self._tables.stage(canvas.location) is not Stage.OVER:
            canvas.podium = None
        if reply.clicked_in_private or not (reply.clicked or reply.may_post):
            self.catch_up(canvas.location)
            remark = phrase("[The table]({link}) has changed where it is. This copy is yours.", link=canvas.link)
            await self._private.show(reply, canvas.location, "" if reply.clicked else remark)
            return
        if reply.clicked and canvas.painting.locked():
            await reply.defer()
        async with canvas.painting:
            if reply.clicked and reply.clicked.id > (canvas.message or 0):  # Posted just before a crash.
                await self._move(canvas, Posted(reply.clicked.id, None))
            if not reply.clicked or reply.clicked.id == canvas.message:
                await (self._paint(canvas, reply) if canvas.stale or not reply.clicked else reply.defer())
                return
        self.catch_up(canvas.location)
        await self._private.show(
            reply,
            canvas.location,
            phrase("That was an old copy of [the table]({link}). Your tap counted.", link=canvas.link),
        )
        await Handle(self._client, canvas.location.channel, reply.clicked.id).delete()

    async def show(self, reply: Reply) -> None:
        """Bring the table down, unless that has just been done."""
        location, now = reply.location, self._clock()
        view, canvas = self._tables.require_view(location), self._canvases.get(location)
        if canvas and canvas.shown_on_request[0] == view.version and now < canvas.shown_on_request[1] + REPEAT_SECONDS:
            canvas.barred = False
            self.refresh(location)  # Which posts it again, should it have been deleted.
            await self._private.show(
                reply,
                canvas.location,
                phrase("[The table]({link}) was shown just now. This copy is yours.", link=canvas.link),
            )
            return
        await self.answer(reply)
        if canvas := self._canvases.get(location):
            canvas.shown_on_request = (view.version, now)

    async def repaint_all(self) -> None:
        """One turn at a time, so that other paints need not queue behind them all."""
        for location in list(self._canvases):
            if (canvas := self._canvases.get(location)) and canvas.stale:
                await self._pacer.turn()
                self._tasks.start(self._paint_if_stale(canvas))

    async def _paint_in_turn(self, canvas: SharedMessage) -> None:
        """Thousands of timers can run out together. The wait is outside the lock, so that no tap shares it."""
        if not (canvas.handle and canvas.handle.has_token):
            await self._pacer.turn()
        await self._paint_if_stale(canvas)

    async def _paint_if_stale(self, canvas: SharedMessage) -> None:
        async with canvas.painting:
            if canvas.stale and not canvas.barred:
                await self._paint(canvas)

    async def _paint(self, canvas: SharedMessage, reply: Reply | None = None) -> None:
        """Paint the newest state. The caller holds the canvas's lock."""
        location = canvas.location
        canvas.stale = False
        canvas.call_off_retry()
        view = self._tables.view(location)
        if canvas.podium and (view is None or view.version.table != canvas.podium.version.table):
            self._leave_podium(canvas, canvas.podium)
        if view is None:
            self._canvases.pop(location, None)
            return
        try:
            if not (reply and await self._paint_as_answer(canvas, reply, view)):
                await self._paint_unasked(canvas, view)
        except failures.REQUEST_ERRORS as error:
            await self._failed(canvas, error)
            return
        self._private.follow(location)
        canvas.failures, canvas.podium = 0, view if view.stage is Stage.OVER else None
        if view.nudged or canvas.nudged or canvas.nudge:
            self._tasks.start(self._nudge(canvas))

    async def _nudge(self, canvas: SharedMessage) -> None:
        """Without the canvas's lock, so that a slow nudge never holds up the table."""
        async with canvas.nudging:
            await self._pacer.turn()
            nudge, language = canvas.nudge, (await self._audience(canvas)).language
            await nudges.follow(self._client, canvas, self._tables.view(canvas.location), language)
            if canvas.nudge != nudge:
                await self._remember(canvas)

    async def _paint_as_answer(self, canvas: SharedMessage, reply: Reply, view: TableView) -> bool:
        message = table_message(view, reply.channel.look, self._emojis)
        between_rounds = view.stage in (Stage.LOBBY, Stage.BETWEEN)
        try:
            if canvas.handle and reply.clicked and not (between_rounds and canvas.handle.aged and reply.may_post):
                await in_time(reply.update(message))
                canvas.handle.hold(reply.interaction)
            else:
                await self._move(canvas, await in_time(reply.send(message, public=True)))
        except failures.REQUEST_ERRORS as error:
            log.warning("An answer in channel %d failed: %s", canvas.location.channel, failures.brief(error))
            self._tasks.start(_excuse(reply))
            return False
        return True

    async def _paint_unasked(self, canvas: SharedMessage, view: TableView) -> None:
        """Without an interaction to say whether the bot may attach files here, it finds out by trying."""
        audience = await self._audience(canvas)
        rendered = await render(table_message(view, audience.look, self._emojis), audience)
        try:
            await self._edit_or_post(canvas, view, rendered)
        except discord.Forbidden:
            if audience.look is not Look.FELT:
                raise
            canvas.may_attach = False
            await self._paint_unasked(canvas, view)

    async def _edit_or_post(self, canvas: SharedMessage, view: TableView, rendered: Rendered) -> None:
        if canvas.handle and (canvas.podium or canvas.failures < EDITS_BEFORE_A_NEW_POST):
            try:
                await self._patiently(canvas, canvas.handle.edit(rendered))
                return
            except failures.REQUEST_ERRORS as error:
                if failures.may_pass(error) or failures.code(error) == failures.UNKNOWN_CHANNEL:
                    raise
                if (
                    isinstance(error, discord.Forbidden)
                    and rendered.contents
                    and error.code != failures.ANOTHER_AUTHORS
                ):
                    raise
                if canvas.podium:  # It has been seen, so whoever deleted it does not want it back.
                    return
        nonce = f"{view.version.table}{view.version.number}.{(canvas.message or 0) % 10**5}"
        channel = self._client.get_partial_messageable(canvas.location.channel)
        posted = await self._patiently(
            canvas, channel.send(**rendered.as_post(), allowed_mentions=NOBODY, nonce=nonce[-25:], silent=True)
        )
        await self._move(canvas, Posted(posted.id, None))

    async def _patiently(self, canvas: SharedMessage, request: Coroutine[Any, Any, T]) -> T:
        """Give up waiting for a request by the bot's token, but let it run.

        If it were cancelled while sleeping out a global rate limit, discord.py would never send another.
        """
        task = self._tasks.start(request, expecting=failures.REQUEST_ERRORS)
        try:
            return await in_time(asyncio.shield(task))
        except TimeoutError:
            task.add_done_callback(lambda _: self.refresh(canvas.location))  # It may land on a newer state.
            raise

    async def _failed(self, canvas: SharedMessage, error: Exception) -> None:
        location = canvas.location
        log.warning("The table in channel %d could not be painted: %s", location.channel, failures.brief(error))
        canvas.stale = True
        if failures.may_pass(error):
            pause = min(2**canvas.failures / 2, LONGEST_RETRY_SECONDS)
            canvas.failures = min(canvas.failures + 1, 10)
            canvas.retry = asyncio.get_running_loop().call_later(pause, self.catch_up, location)
            return
        canvas.barred, canvas.failures = True, 0
        if failures.code(error) in (failures.UNKNOWN_CHANNEL, failures.UNKNOWN_GUILD):
            await self.abandon(canvas.location)

    async def abandon(self, location: Location) -> None:
        """Settle and close a table whose channel is gone."""
        self._canvases.pop(location, None)
        await self._tables.apply(location, Abandon())

    def _leave_podium(self, canvas: SharedMessage, podium: TableView) -> None:
        """A finished game's message stays in the channel, without its button."""
        if canvas.handle:
            message = partial(table_message, podium, emojis=self._emojis, buttons=False)
            self._tasks.start(self._leave_last_word(canvas, canvas.handle, message))
        canvas.handle = canvas.podium = None

    async def _leave_last_word(self, canvas: SharedMessage, handle: Handle, message: Callable[[Look], Message]) -> None:
        audience = await self._audience(canvas)
        with suppress(*failures.REQUEST_ERRORS):
            await handle.edit(await render(message(audience.look), audience))

    async def _audience(self, canvas: SharedMessage) -> Audience:
        return await audiences.channel_in(self._db, canvas.location.guild, may_attach=canvas.may_attach)

    async def _move(self, canvas: SharedMessage, posted: Posted) -> None:
        replaced = canvas.move_to(self._client, posted)
        await self._remember(canvas)
        if replaced:
            self._tasks.start(replaced.delete())

    async def _remember(self, canvas: SharedMessage) -> None:
        with suppress(Unsaved):  # At worst, a restart posts the table afresh.
            await self._snapshots.save_messages(canvas.location, canvas.messages)


async def _excuse(reply: Reply) -> None:
    """Acknowledge, if that can still be done, a request whose answer Discord did not take."""
    with suppress(*failures.REQUEST_ERRORS):
        await (reply.defer() if reply.clicked else reply.send(note(_COUNTED)))
