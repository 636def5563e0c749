"""This module saves each change to a cup, and moves the cup on from stage to stage.

Every step is worked out from what is stored, so a crash at any point only delays a cup.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from bot.engine.cup import flow
from bot.engine.cup.state import Cup, CupStage
from bot.engine.refusal import Refused
from bot.sessions.cups.schedule import Schedule
from bot.sessions.cups.seating import Seating
from bot.sessions.tables.tables import STOPPING, Tables
from bot.sessions.tables.timers import RETRY_SECONDS
from bot.store.cups import cups as stored
from bot.store.cups.cups import Edit
from bot.store.db.database import Database
from bot.store.location import Location
from bot.tasks import Tasks


class Runner:
    """A runner keeps a lock and a timer for each channel's cup. `here` is the channel's location.

    To move a cup on is to take every step that is due, such as ending a heat, and to set the timer for the next.
    """

    def __init__(
        self,
        db: Database,
        tables: Tables,
        seating: Seating,
        clock: Callable[[], float],
        drift: Callable[[], float],
        when_changed: Callable[[Location, Cup], object],
    ) -> None:
        self._db = db
        self._seating = seating
        self._clock = clock
        self._drift = drift
        self._when_changed = when_changed
        self._running = tables.registry.cups
        self._schedule = Schedule(db, tables, seating, clock)
        self._locks: WeakValueDictionary[Location, asyncio.Lock] = WeakValueDictionary()
        self._timers: dict[Location, asyncio.TimerHandle] = {}
        self._timed_at_drift: dict[Location, float] = {}
        """This holds the clock's drift when each cup's wait was timed. A restart or a failed step leaves no entry."""
        self._queued: set[Location] = set()
        """Each of these channels has a task waiting to move its cup on."""
        self._tasks = Tasks()
        self._stopping = False

    def lock(self, here: Location) -> asyncio.Lock:
        """Return the lock that must be held to change a channel's cup."""
        return self._locks.setdefault(here, asyncio.Lock())

    def is_running(self, here: Location, cup_id: int) -> bool:
        return here in self._running and self._running[here].id == cup_id

    def add(self, here: Location, cup: Cup, starts_at: float) -> None:
        """Run a cup that has just been called and saved, and set the timer for its start."""
        self._running[here] = cup
        self._timed_at_drift[here] = self._drift()
        self._set_timer(here, starts_at - self._clock())

    def resume(self, here: Location, cup: Cup) -> None:
        """Run a cup that was loaded after a restart. Its wait starts afresh."""
        self._running[here] = cup
        self.move_on_soon(here)

    def keep_if_running(self, here: Location, cup: Cup) -> None:
        """Put the saved state of a cup in memory, unless the channel is not running that cup."""
        if self.is_running(here, cup.id):
            self._running[here] = cup

    async def stop(self) -> None:
        """Refuse new changes, finish those that are under way, and cancel the timers."""
        self._stopping = True
        await self._tasks.finish()
        for timer in self._timers.values():
            timer.cancel()

    async def change(self, here: Location, cup_id: int, edit: Edit) -> Cup:
        """Save an edit to a cup, move the cup on if it is running, and return it as it then is."""
        if self._stopping:
            raise Refused(STOPPING)
        task = self._tasks.start(self._lock_and_change(here, cup_id, edit))
        # Once a change has begun, memory must follow the disk, even if whoever asked is cancelled.
        return await asyncio.shield(task)

    def change_soon(self, here: Location, cup_id: int, edit: Edit) -> None:
        """Make a change in the background."""
        self._tasks.start(self.change(here, cup_id, edit))

    def move_on_soon(self, here: Location) -> None:
        """Move a channel's cup on, in the background. Hundreds of tables that end together share one pass."""
        if here in self._running and here not in self._queued and not self._stopping:
            self._queued.add(here)
            self._tasks.start(self._lock_and_move_on(here))

    async def _lock_and_change(self, here: Location, cup_id: int, edit: Edit) -> Cup:
        async with self.lock(here):
            cup = await self._save(here, cup_id, edit)
            if self.is_running(here, cup_id):
                return await self._move_on(here)
            return cup

    async def _lock_and_move_on(self, here: Location) -> None:
        async with self.lock(here):
            self._queued.discard(here)
            if here in self._running:
                await self._move_on(here)

    async def _move_on(self, here: Location) -> Cup:
        """Take every step that is due, set the next timer, and report the cup. The caller holds the cup's lock."""
        # This timer brings another try if a step fails, and is cancelled if none does.
        self._set_timer(here, RETRY_SECONDS)
        try:
            cup = await self._take_due_steps(here)
        except Refused:
            # The disk has refused a save, or the bot is stopping. The next try starts the wait afresh.
            self._timed_at_drift.pop(here, None)
            cup = self._running[here]
        else:
            self._timers.pop(here).cancel()
            if not cup.running:
                self._drop(here)
            elif cup.stage is not CupStage.FINAL:  # A final needs no timer, since it ends when its table's game does.
                self._set_timer(here, self._schedule.wait_ends(here, cup) - self._clock())
        self._when_changed(here, cup)
        return cup

    async def _take_due_steps(self, here: Location) -> Cup:
        """Save one step after another until none is due, keeping the cup's tables in step, and return the cup."""
        cup = self._running[here]
        await self._seating.arrange_tables(here, cup)
        while cup.running:
            step: Edit | None
            if self._was_held_up(here):
                self._timed_at_drift[here] = self._drift()
                step = partial(flow.renew, now=self._clock())
            else:
                step = await self._schedule.prepare_next_step(here, cup)
            if step is None:
                break
            cup = await self._save(here, cup.id, step)
            await self._seating.arrange_tables(here, cup)
        return self._running[here]

    def _was_held_up(self, here: Location) -> bool:
        """Tell whether a restart, a failed step or a jump of the clock has come since a cup's wait was timed."""
        return self._timed_at_drift.get(here) != self._drift()

    async def _save(self, here: Location, cup_id: int, edit: Edit) -> Cup:
        """Apply an edit to the stored cup, and then bring memory up to date."""
        cup = await stored.change(self._db, here.guild, cup_id, self._clock(), edit)
        self.keep_if_running(here, cup)
        return cup

    def _drop(self, here: Location) -> None:
        """Remove from memory a cup that is over."""
        del self._running[here]
        self._timed_at_drift.pop(here, None)

    def _set_timer(self, here: Location, seconds: float) -> None:
        """Have a cup moved on after so many seconds, in place of any earlier timer."""
        if earlier := self._timers.get(here):
            earlier.cancel()
        self._timers[here] = asyncio.get_running_loop().call_later(seconds, self.move_on_soon, here)
