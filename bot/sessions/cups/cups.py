"""All that can be asked of a cup. Each is moved on by what is stored, so a crash at any step only delays it."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakValueDictionary

from bot.engine.cup import flow
from bot.engine.cup.state import Cup, CupStage
from bot.engine.refusal import Refused
from bot.engine.table.commands import Actor, Moment
from bot.engine.table.terms import FINAL, Terms
from bot.language.phrases import phrase
from bot.sessions.cups.seating import Seating
from bot.sessions.tables.listener import Listener
from bot.sessions.tables.tables import STOPPING, Tables
from bot.sessions.tables.timers import RETRY_SECONDS
from bot.store.cups import cups as stored
from bot.store.cups.cups import Edit
from bot.store.db.database import Database
from bot.store.db.hashes import EVERY_SERVER
from bot.store.location import Location
from bot.store.people import exclusions
from bot.tasks import Tasks

log = logging.getLogger(__name__)


@dataclass
class Cups:
    """A cup is where its channel's shared table is. `registry.cups` is for reading those that are running."""

    db: Database
    tables: Tables
    clock: Callable[[], float]
    drift: Callable[[], float] = float
    entropy: Callable[[], str] = secrets.token_hex
    listener: Listener = field(default_factory=Listener)

    def __post_init__(self) -> None:
        self._running, self._seating = self.tables.registry.cups, Seating(self.db, self.tables)
        self._locks: WeakValueDictionary[Location, asyncio.Lock] = WeakValueDictionary()
        self._timers: dict[Location, asyncio.TimerHandle] = {}
        self._timed_at_drift: dict[Location, float] = {}
        """A cup that is missing here has been held up, and its wait starts afresh."""
        self._tasks, self._stopping = Tasks(), False

    async def load(self) -> None:
        """After the tables."""
        for here, cup_id in await stored.unfinished(self.db):
            try:
                cup = await stored.load(self.db, here.guild, cup_id)
            except (ValueError, Refused) as error:
                log.warning("The cup in channel %d cannot be read, and is called off: %s", here.channel, error)
                await stored.set_aside(self.db, cup_id)
                continue
            if cup.running:
                self._running[here] = cup
                self.look_at(here)
            else:
                self.listener.cup_changed(here, cup)
        await self._seating.close_strays()

    async def stop(self) -> None:
        self._stopping = True
        await self._tasks.finish()
        for timer in self._timers.values():
            timer.cancel()

    async def call(self, here: Location, terms: Terms, by: Actor | None, starts_at: float) -> tuple[Cup, bool]:
        """The channel's cup, and whether it is a new one. Whoever asks shows it."""
        if by:
            exclusions.check(self.db, here.guild, by.id, by.at or self.clock())
        async with self._lock(here):
            if running := self._running.get(here):
                return running, False
            cup = flow.call(terms, by.id if by else None, starts_at, self._moment())
            await stored.add(self.db, here, cup, by)
            self._running[here], self._timed_at_drift[here] = cup, self.drift()
            self._look_in(here, starts_at - self.clock())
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

    async def start(self, here: Location, cup_id: int, by: Actor) -> Cup:
        return await self._change(here, cup_id, partial(flow.start, by=by, now=self.clock()))

    async def cancel(self, here: Location, cup_id: int, by: Actor) -> Cup:
        return await self._change(here, cup_id, partial(flow.cancel, by=by))

    async def interrupt(self, here: Location) -> None:
        """Call off any cup in a channel that the bot has lost."""
        if cup := self._running.get(here):
            await self._change(here, cup.id, flow.interrupt)

    async def withdraw(self, guild: int, user: int) -> None:
        """From each of a server's cups, so that none opens a table in their name after this."""
        for here, cup in self.in_server(guild).items():
            await self.leave(here, cup.id, user)

    def read_again(self, guild: int) -> None:
        """Someone has been forgotten or shut out."""
        for here, cup in self.in_server(guild).items():
            self._tasks.start(self._change(here, cup.id, lambda cup: cup))

    def renew_after_outage(self) -> None:
        """One has just ended, and those that it held up are not yet steadily within reach."""
        for here in self._running:
            if not self.listener.reachable(here):
                self._timed_at_drift.pop(here, None)
                self.look_at(here)

    def in_server(self, guild: int) -> dict[Location, Cup]:
        return {here: cup for here, cup in self._running.items() if guild in (here.guild, EVERY_SERVER)}

    def finished(self, here: Location, cup: Cup) -> int:
        """How many have played all their hands in this heat."""
        return sum(done for done, _ in self._seating.progress(here, cup))

    def look_at(self, here: Location) -> None:
        """Do in the background whatever has fallen due."""
        if (cup := self._running.get(here)) and not self._stopping:
            self._tasks.start(self._in_turn(here, cup.id, None))

    async def _change(self, here: Location, cup_id: int, edit: Edit) -> Cup:
        if self._stopping:
            raise Refused(STOPPING)
        # Once begun, memory must follow the disk, even if whoever asked is cancelled.
        return await asyncio.shield(self._tasks.start(self._in_turn(here, cup_id, edit)))

    async def _in_turn(self, here: Location, cup_id: int, edit: Edit | None) -> Cup:
        async with self._lock(here):
            cup = await (self._save(here, cup_id, edit) if edit else self.get(here, cup_id))
            if self._is_running(here, cup_id):
                try:
                    cup = await self._go_on(here, cup)
                except Refused:  # By the disk, or a bot that is stopping. What was asked for is saved all the same.
                    self._timed_at_drift.pop(here, None)
                self.listener.cup_changed(here, cup)
            return cup

    async def _go_on(self, here: Location, cup: Cup) -> Cup:
        self._look_in(here, RETRY_SECONDS)  # Stands only if what follows fails.
        await self._seating.follow(here, cup)
        while cup.running and (edit := await self._what_is_due(here, cup)):
            await self._seating.follow(here, cup := await self._save(here, cup.id, edit))
        if not cup.running:
            del self._running[here]
            self._timed_at_drift.pop(here, None)
        if cup.stage not in (CupStage.ENTRY, CupStage.HEATS):
            self._timers.pop(here).cancel()
        return cup

    async def _what_is_due(self, here: Location, cup: Cup) -> Edit | None:
        now = self.clock()
        if self._timed_at_drift.get(here) != (drift := self.drift()):
            self._timed_at_drift[here] = drift
            return partial(flow.renew, now=now)
        if cup.stage is CupStage.FINAL:
            if (left := self._seating.left_the_final(here, cup)) is None:
                return None
            return partial(flow.end_final, results=await stored.results(self.db, cup.id, FINAL), withdrawn=left)
        due = cup.deadline if cup.stage is CupStage.ENTRY else flow.heat_ends(cup, self._seating.progress(here, cup))
        if now < due:
            self._look_in(here, due - now)
            return None
        if not self.listener.reachable(here):
            return partial(flow.renew, now=now)
        if cup.stage is CupStage.ENTRY:
            return partial(flow.begin, now=now)
        await self._seating.close(cup.id)
        return partial(flow.end_heat, results=await stored.results(self.db, cup.id, cup.heat), now=self.clock())

    async def _save(self, here: Location, cup_id: int, edit: Edit) -> Cup:
        cup = await stored.change(self.db, here.guild, cup_id, self.clock(), edit)
        if self._is_running(here, cup_id):
            self._running[here] = cup
        return cup

    def _is_running(self, here: Location, cup_id: int) -> bool:
        return here in self._running and self._running[here].id == cup_id

    def _look_in(self, here: Location, seconds: float) -> None:
        if earlier := self._timers.get(here):
            earlier.cancel()
        self._timers[here] = asyncio.get_running_loop().call_later(seconds, self.look_at, here)

    def _moment(self) -> Moment:
        return Moment(self.clock(), self.entropy())

    def _lock(self, here: Location) -> asyncio.Lock:
        return self._locks.setdefault(here, asyncio.Lock())
