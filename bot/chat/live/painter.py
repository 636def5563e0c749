"""Keeping each table's one message current, whatever Discord does."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from bot.chat.kit import failures
from bot.chat.kit.layout import Layout, note
from bot.chat.kit.replies import COUNTED, Posted, Reply
from bot.chat.live import nudges
from bot.chat.live.canvas import NOBODY, Canvas, Handle
from bot.chat.live.pacer import Pacer
from bot.chat.messages.table import table_message
from bot.engine.table.commands import Abandon
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.store.database import Unsaved
from bot.store.snapshots import Place, Saved

if TYPE_CHECKING:
    from bot.chat.client import Holecard

log = logging.getLogger(__name__)
T = TypeVar("T")

REQUESTS_A_SECOND = 25
"""For paints that no interaction's token covers. Half of Discord's global limit, which leaves room for the rest."""
EDITS_BEFORE_A_NEW_POST = 3
"""discord.py waits out the cap on editing old messages, so from here that cap looks like any passing failure."""
LONGEST_RETRY_SECONDS = 60
REQUEST_SECONDS = 10
REPEAT_SECONDS = 60
UNREADABLE = "This table could not be read after a restart, so it is closed. Finished rounds are safe. `/deal` to play."


class Painter:
    def __init__(self, bot: "Holecard") -> None:
        self._bot = bot
        self._canvases: dict[int, Canvas] = {}
        self._pacer = Pacer(REQUESTS_A_SECOND)

    def take_up(self, saved: list[Saved]) -> None:
        """Remember where stored tables are shown, rounds in play first."""
        for place, table, messages in sorted(saved, key=lambda one: not (one.table and one.table.in_play)):
            handle = Handle(self._bot, place.channel, messages.table) if messages.table else None
            if table:
                podium = self._bot.tables.view(place.channel) if table.stage is Stage.OVER else None
                self._canvases[place.channel] = Canvas(place, handle, stale=True, podium=podium, nudge=messages.nudge)
            elif handle:
                self._bot.tasks.start(_try_to_edit(handle, note(UNREADABLE)))

    def stop(self) -> None:
        for canvas in self._canvases.values():
            canvas.call_off_retry()

    def refresh(self, channel: int) -> None:
        """Repaint in the background, though no sooner than a failed paint is to be tried again."""
        if canvas := self._canvases.get(channel):
            canvas.stale = True
            canvas.barred &= self._bot.tables.holds(channel)  # Once the table is gone, a last paint clears up.
            if not canvas.retry:
                self.catch_up(channel)

    def struggling(self, channel: int) -> bool:
        """Whether Discord is failing to show this table, in a way that should pass."""
        canvas = self._canvases.get(channel)
        return bool(canvas and canvas.failures)

    def catch_up(self, channel: int) -> None:
        """Repaint in the background if the message is behind."""
        if (canvas := self._canvases.get(channel)) and canvas.stale and not canvas.barred:
            self._bot.tasks.start(self._paint_in_turn(canvas))

    def wake(self, channel: int) -> None:
        """Someone is using the channel, so a paint that was refused is worth one more try."""
        if canvas := self._canvases.get(channel):
            canvas.barred = False
            self.catch_up(channel)

    async def answer(self, reply: Reply) -> None:
        """Answer a request that changed the table: in the tapped message, or else at the bottom of the channel."""
        reply.counted = True
        canvas = self._canvases.get(reply.place.channel) or Canvas(reply.place)
        self._canvases[reply.place.channel] = canvas
        canvas.stale, canvas.barred = True, False
        if reply.clicked_in_private:
            self.catch_up(canvas.place.channel)
            await self._bot.private_tables.show(reply)
            return
        if reply.clicked and canvas.brush.locked():
            await reply.defer()
        async with canvas.brush:
            if reply.clicked and reply.clicked.id > (canvas.message or 0):  # Posted just before a crash.
                await self._move(canvas, Posted(reply.clicked.id, None))
            if not reply.clicked or reply.clicked.id == canvas.message:
                await (self._paint(canvas, reply) if canvas.stale or not reply.clicked else reply.defer())
                return
        self.catch_up(canvas.place.channel)
        await self._bot.private_tables.show(
            reply, f"That was an old copy of [the table]({_link(canvas)}). Your tap counted."
        )
        await Handle(self._bot, canvas.place.channel, reply.clicked.id).delete()

    async def show(self, reply: Reply) -> None:
        """Bring the table down, unless that has just been done."""
        channel, now = reply.place.channel, self._bot.clock()
        view, canvas = self._bot.tables.require_view(channel), self._canvases.get(channel)
        if canvas and canvas.shown_on_request[0] == view.version and now < canvas.shown_on_request[1] + REPEAT_SECONDS:
            canvas.barred = False
            self.refresh(channel)  # Which posts it again, should it have been deleted.
            await self._bot.private_tables.show(
                reply, f"[The table]({_link(canvas)}) was shown just now. This copy is yours."
            )
            return
        await self.answer(reply)
        if canvas := self._canvases.get(channel):
            canvas.shown_on_request = (view.version, now)

    async def repaint_all(self) -> None:
        """One turn at a time, so that other paints need not queue behind them all."""
        for channel in list(self._canvases):
            if (canvas := self._canvases.get(channel)) and canvas.stale:
                await self._pacer.turn()
                self._bot.tasks.start(self._paint_if_stale(canvas))

    async def _paint_in_turn(self, canvas: Canvas) -> None:
        """Thousands of timers can run out together. The wait is outside the brush, so that no tap shares it."""
        if not (canvas.handle and canvas.handle.has_token):
            await self._pacer.turn()
        await self._paint_if_stale(canvas)

    async def _paint_if_stale(self, canvas: Canvas) -> None:
        async with canvas.brush:
            if canvas.stale and not canvas.barred:
                await self._paint(canvas)

    async def _paint(self, canvas: Canvas, reply: Reply | None = None) -> None:
        """Paint the newest state. The caller holds the brush."""
        channel = canvas.place.channel
        canvas.stale = False
        canvas.call_off_retry()
        view = self._bot.tables.view(channel)
        if canvas.podium and (view is None or view.version.table != canvas.podium.version.table):
            self._leave_podium(canvas, canvas.podium)
        if view is None:
            self._canvases.pop(channel, None)
            return
        layout = table_message(view, self._bot.faces)
        try:
            if not (reply and await self._paint_as_answer(canvas, reply, layout)):
                await self._paint_unasked(canvas, view, layout)
        except failures.REQUEST_ERRORS as error:
            await self._failed(canvas, error)
            return
        self._bot.private_tables.follow(channel)
        canvas.failures, canvas.podium = 0, view if view.stage is Stage.OVER else None
        if view.nudged or canvas.nudged or canvas.nudge:
            self._bot.tasks.start(self._nudge(canvas))

    async def _nudge(self, canvas: Canvas) -> None:
        """Without the brush, so that a slow nudge never holds up the table."""
        async with canvas.nudging:
            nudge = canvas.nudge
            await nudges.follow(self._bot, canvas, self._bot.tables.view(canvas.place.channel))
            if canvas.nudge != nudge:
                await self._remember(canvas)

    async def _paint_as_answer(self, canvas: Canvas, reply: Reply, layout: Layout) -> bool:
        try:
            if canvas.handle and reply.clicked:
                await _in_time(reply.update(layout))
                canvas.handle.hold(reply.interaction)
            else:
                await self._move(canvas, await _in_time(reply.send(layout, public=True)))
        except failures.REQUEST_ERRORS as error:
            log.warning("An answer in channel %d failed: %s", canvas.place.channel, failures.brief(error))
            self._bot.tasks.start(_excuse(reply))
            return False
        return True

    async def _paint_unasked(self, canvas: Canvas, view: TableView, layout: Layout) -> None:
        if canvas.handle and (canvas.podium or canvas.failures < EDITS_BEFORE_A_NEW_POST):
            try:
                await _in_time(canvas.handle.edit(layout))
                return
            except failures.REQUEST_ERRORS as error:
                if failures.may_pass(error) or failures.code(error) == failures.UNKNOWN_CHANNEL:
                    raise
                if canvas.podium:  # It has been seen, so whoever deleted it does not want it back.
                    return
        nonce = f"{view.version.table}{view.version.number}.{(canvas.message or 0) % 10**5}"
        channel = self._bot.get_partial_messageable(canvas.place.channel)
        posted = await _in_time(channel.send(view=layout, allowed_mentions=NOBODY, nonce=nonce[-25:], silent=True))
        await self._move(canvas, Posted(posted.id, None))

    async def _failed(self, canvas: Canvas, error: Exception) -> None:
        channel = canvas.place.channel
        log.warning("The table in channel %d could not be painted: %s", channel, failures.brief(error))
        canvas.stale = True
        if failures.may_pass(error):
            pause, canvas.failures = min(2**canvas.failures / 2, LONGEST_RETRY_SECONDS), min(canvas.failures + 1, 10)
            canvas.retry = asyncio.get_running_loop().call_later(pause, self.catch_up, channel)
            return
        canvas.barred, canvas.failures = True, 0
        if failures.code(error) in (failures.UNKNOWN_CHANNEL, failures.UNKNOWN_GUILD):
            await self.abandon(canvas.place)

    async def abandon(self, place: Place) -> None:
        """Settle and close a table whose channel is gone."""
        self._canvases.pop(place.channel, None)
        await self._bot.tables.apply(place, Abandon())

    def _leave_podium(self, canvas: Canvas, podium: TableView) -> None:
        """A finished game's message stays in the channel, without its button."""
        if canvas.handle:
            self._bot.tasks.start(_try_to_edit(canvas.handle, table_message(podium, self._bot.faces, buttons=False)))
        canvas.handle = canvas.podium = None

    async def _move(self, canvas: Canvas, posted: Posted) -> None:
        replaced = canvas.move_to(self._bot, posted)
        await self._remember(canvas)
        if replaced:
            self._bot.tasks.start(replaced.delete())

    async def _remember(self, canvas: Canvas) -> None:
        with suppress(Unsaved):  # At worst, a restart posts the table afresh.
            await self._bot.snapshots.save_messages(canvas.place.channel, canvas.messages)


async def _in_time(request: Awaitable[T]) -> T:
    """A request that hangs would hold the brush, and with it the whole table."""
    async with asyncio.timeout(REQUEST_SECONDS):
        return await request


async def _excuse(reply: Reply) -> None:
    """Acknowledge, if that can still be done, a request whose answer Discord did not take."""
    with suppress(*failures.REQUEST_ERRORS):
        await (reply.defer() if reply.clicked else reply.send(note(COUNTED)))


async def _try_to_edit(handle: Handle, layout: Layout) -> None:
    with suppress(*failures.REQUEST_ERRORS):
        await handle.edit(layout)


def _link(canvas: Canvas) -> str:
    return f"https://discord.com/channels/{canvas.place.guild}/{canvas.place.channel}/{canvas.message or ''}"
