"""All that can be asked of a cup. Each is moved on by what is stored, so a crash at any step only delays it."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.engine.cup import backing, flow
from bot.engine.cup.state import Cup, CupStage
from bot.engine.refusal import Refused
from bot.engine.table.commands import Actor, Moment
from bot.engine.table.terms import Terms
from bot.language.phrases import phrase
from bot.sessions.cups.schedule import Schedule
from bot.sessions.cups.seating import Seating
from bot.sessions.tables.listener import Listener
from bot.sessions.tables.tables import STOPPING, Tables
from bot.sessions.tables.timers import RETRY_SECONDS
from bot.store.cups import backers
from bot.store.cups import cups as stored
from bot.store.cups.cups import Edit
from bot.store.db.database import Database
from bot.store.db.hashes import EVERY_SERVER
from bot.store.location import Location
from bot.store.people import exclusions
from bot.tasks import Tasks

log = logging.getLogger(__name__)


@dataclass
class Cups(Listener):
    """A cup is at the location of its channel's shared table. `registry.cups` is for reading those that are running."""

    db: Database
    tables: Tables
    clock: Callable[[], float]
    drift: Callable[[], float] = float
    entropy: Callable[[], str] = secrets.token_hex
    when_changed: Callable[[Location, Cup], object] = lambda here, cup: None
    """This is called whenever a cup may have something new to show."""

    def __post_init__(self) -> None:
        self._running = self.tables.registry.cups
        self._seating = Seating(self.db, self.tables)
        self._schedule = Schedule(self.db, self.tables, self._seating, self.clock)
        self._locks: WeakValueDictionary[Location, asyncio.Lock] = WeakValueDictionary()
        self._timers: dict[Location, asyncio.TimerHandle] = {}
        self._timed_at_drift: dict[Location, float] = {}
        """A cup that is missing here has been held up, and its wait starts afresh."""
        self._to_move_on: set[Location] = set()
        self._tasks = Tasks()
        self._stopping = False
        self.tables.listen(self)

    def ended(self, location: Location, table_id: str) -> None:
        if location.kind.is_in_a_cup:
            self._move_on_soon(location.in_the_channel)

    def set_aside(self, location: Location) -> None:
        self._move_on_soon(location.in_the_channel)

    def shut_out(self, guild: int) -> None:
        """Save each of a server's cups unchanged, which withdraws whoever may no longer play."""
        for here, cup in self.in_server(guild).items():
            self._tasks.start(self._change(here, cup.id, lambda unchanged: unchanged))

    async def load(self) -> None:
        """Take up the stored cups. The tables must have been loaded first."""
        for here, cup_id in await stored.unfinished(self.db):
            try:
                cup = await stored.load(self.db, here.guild, cup_id)
            except (ValueError, Refused) as error:
                log.warning("The cup in channel %d cannot be read, and is called off: %s", here.channel, error)
                await stored.set_aside(self.db, cup_id)
                continue
            if cup.running:
                self._running[here] = cup
                self._move_on_soon(here)
            else:
                self.when_changed(here, cup)
        await self._seating.close_strays()

    async def stop(self) -> None:
        self._stopping = True
        await self._tasks.finish()
        for timer in self._timers.values():
            timer.cancel()

    async def call(self, here: Location, terms: Terms, by: Actor | None, starts_at: float) -> tuple[Cup, bool]:
        """Return the channel's cup, and whether this call made it. Whoever asks shows it.

        A weekly cup is called `by` nobody, and takes over the entrants of any other that is waiting for them.
        """
        if by:
            exclusions.check(self.db, here.guild, by.id, by.at or self.clock())
        async with self._lock(here):
            running = self._running.get(here)
            if running and (by or running.started or running.weekly_at):
                return running, False
            cup = flow.call(terms, by.id if by else None, starts_at, self._moment())
            if running:
                merged, cup = await stored.merge(self.db, here, running.id, cup)
                self.when_changed(here, merged)
            else:
                await stored.add(self.db, here, cup, by)
            self._running[here] = cup
            self._timed_at_drift[here] = self.drift()
            self._set_timer(here, starts_at - self.clock())
            return cup, True

    async def get(self, here: Location, cup_id: int) -> Cup:
        if self._is_running(here, cup_id):
            return self._running[here]
        return await stored.load(self.db, here.guild, cup_id)

    async def join(self, here: Location, cup_id: int, who: Actor) -> Cup:
        exclusions.check(self.db, here.guild, who.id, who.at or self.clock())
        if (cup := await self.get(here, cup_id)).find(who.id):
            return cup
        if stored.forgotten_in(self.db, here.guild, cup_id, who.id):
            raise Refused(phrase("You were forgotten during this cup, so you cannot join it. You can join the next."))
        return await self._change(here, cup_id, partial(flow.join, who=who, at=self._moment()))

    async def leave(self, here: Location, cup_id: int, user: int) -> Cup:
        return await self._change(here, cup_id, partial(flow.withdraw, people=[user]))

    async def back(self, here: Location, cup_id: int, who: Actor, finalist: int | None) -> Cup:
        """Back a finalist, or with None stop backing. Backers take turns, so the final never queues behind them all."""
        async with self._lock(here):
            cup = await self.get(here, cup_id)
            if finalist is not None:
                exclusions.check(self.db, here.guild, who.id, who.at or self.clock())
            backing.check(cup, self._hands_dealt(here, cup), who.id, finalist)
            cup = replace(cup, backers=await backers.choose(self.db, here.guild, cup_id, who, finalist))
            if self._is_running(here, cup_id):
                self._running[here] = cup
            return cup

    def takes_backers(self, here: Location, cup: Cup) -> bool:
        return backing.is_open(cup, self._hands_dealt(here, cup))

    async def start(self, here: Location, cup_id: int, by: Actor) -> Cup:
        return await self._change(here, cup_id, partial(flow.start, by=by, now=self.clock()))

    async def cancel(self, here: Location, cup_id: int, by: Actor) -> Cup:
        return await self._change(here, cup_id, partial(flow.cancel, by=by))

    async def interrupt(self, here: Location) -> None:
        """Call off any cup in a channel that the bot has lost."""
        if cup := self._running.get(here):
            await self._change(here, cup.id, flow.interrupt)

    async def withdraw(self, guild: int, user: int) -> None:
        """Take someone out of each of a server's cups, so that none opens a table in their name after this."""
        for here, cup in self.in_server(guild).items():
            await self.leave(here, cup.id, user)

    def in_server(self, guild: int) -> dict[Location, Cup]:
        return {here: cup for here, cup in self._running.items() if guild in (here.guild, EVERY_SERVER)}

    def finished(self, here: Location, cup: Cup) -> int:
        """Count those who have played all their hands in this heat."""
        return sum(one.finished for one in self._seating.progress(here, cup))

    def _hands_dealt(self, here: Location, cup: Cup) -> int:
        final = self.tables.registry.by_key.get(here.final(cup.id).key)
        return final.table.rounds if final else 0

    async def _change(self, here: Location, cup_id: int, edit: Edit) -> Cup:
        if self._stopping:
            raise Refused(STOPPING)
        # Once begun, memory must follow the disk, even if whoever asked is cancelled.
        return await asyncio.shield(self._tasks.start(self._change_in_turn(here, cup_id, edit)))

    async def _change_in_turn(self, here: Location, cup_id: int, edit: Edit) -> Cup:
        async with self._lock(here):
            cup = await self._save(here, cup_id, edit)
            return await self._move_on(here) if self._is_running(here, cup_id) else cup

    def _move_on_soon(self, here: Location) -> None:
        """Do whatever has fallen due, in the background. Hundreds of tables that end together share one pass."""
        if here in self._running and here not in self._to_move_on and not self._stopping:
            self._to_move_on.add(here)
            self._tasks.start(self._move_on_in_turn(here))

    async def _move_on_in_turn(self, here: Location) -> None:
        async with self._lock(here):
            self._to_move_on.discard(here)
            if here in self._running:
                await self._move_on(here)

    async def _move_on(self, here: Location) -> Cup:
        """Take every step that is due, and set the timer for the next. The caller holds the cup's lock."""
        self._set_timer(here, RETRY_SECONDS)  # Stands only if what follows fails.
        try:
            await self._take_due_steps(here)
        except Refused:  # By the disk, or a bot that is stopping.
            self._timed_at_drift.pop(here, None)
            cup = self._running[here]
        else:
            cup = self._wait_or_finish(here)
        self.when_changed(here, cup)
        return cup

    async def _take_due_steps(self, here: Location) -> None:
        cup = self._running[here]
        await self._seating.match(here, cup)
        while cup.running and (edit := await self._next_step(here, cup)):
            cup = await self._save(here, cup.id, edit)
            await self._seating.match(here, cup)

    async def _next_step(self, here: Location, cup: Cup) -> Edit | None:
        if self._timed_at_drift.get(here) == self.drift():
            return await self._schedule.next_step(here, cup)
        self._timed_at_drift[here] = self.drift()
        return partial(flow.renew, now=self.clock())

    def _wait_or_finish(self, here: Location) -> Cup:
        cup = self._running[here]
        self._timers.pop(here).cancel()
        if not cup.running:
            del self._running[here]
            self._timed_at_drift.pop(here, None)
        elif cup.stage is not CupStage.FINAL:  # A final ends with its table.
            self._set_timer(here, self._schedule.wait_ends(here, cup) - self.clock())
        return cup

    async def _save(self, here: Location, cup_id: int, edit: Edit) -> Cup:
        cup = await stored.change(self.db, here.guild, cup_id, self.clock(), edit)
        if self._is_running(here, cup_id):
            self._running[here] = cup
        return cup

    def _is_running(self, here: Location, cup_id: int) -> bool:
        return here in self._running and self._running[here].id == cup_id

    def _set_timer(self, here: Location, seconds: float) -> None:
        if earlier := self._timers.get(here):
            earlier.cancel()
        self._timers[here] = asyncio.get_running_loop().call_later(seconds, self._move_on_soon, here)

    def _moment(self) -> Moment:
        return Moment(self.clock(), self.entropy())

    def _lock(self, here: Location) -> asyncio.Lock:
        return self._locks.setdefault(here, asyncio.Lock())
