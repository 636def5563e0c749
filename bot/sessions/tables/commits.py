"""Changing a table: in its turn, on disk, and only then in memory."""

import asyncio
import logging
from collections.abc import Callable
from sqlite3 import IntegrityError
from weakref import WeakValueDictionary

from bot.engine.refusal import Refused, WayOut
from bot.engine.table import timing
from bot.engine.table.commands import Moment
from bot.engine.table.flow import Step
from bot.engine.table.rehearsal import rehearse
from bot.engine.table.state import Stage, Table
from bot.language.phrases import phrase
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.listener import Listener
from bot.sessions.tables.registry import OpenTable, Registry
from bot.sessions.tables.timers import Timers
from bot.store.db.database import Unsaved
from bot.store.db.hashes import EVERY_SERVER
from bot.store.location import Key, Location, TableKind
from bot.store.rounds.ledger import Settlement
from bot.store.rounds.snapshots import Ending, Snapshots

log = logging.getLogger(__name__)

Change = Callable[[Table | None, Moment], list[Step]]
"""Gives steps that are saved together. The last has the table to keep."""


class SetAside(Refused):
    def __init__(self) -> None:
        super().__init__(phrase("This table was damaged, so it is closed. Finished rounds are safe."), WayOut.NEW_GAME)


class Commits:
    def __init__(
        self,
        registry: Registry,
        snapshots: Snapshots,
        allowances: Allowances,
        timers: Timers,
        entropy: Callable[[], str],
    ) -> None:
        self._registry, self._snapshots, self._allowances, self._timers = registry, snapshots, allowances, timers
        self.entropy = entropy
        self.listeners: list[Listener] = []
        self._locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()

    async def commit(self, location: Location, change: Change) -> tuple[Table | None, Table | None]:
        """Returns the table before and after."""
        async with self._lock(location):
            entry = self._registry.by_key.get(location.key)
            if entry:
                self._timers.correct(entry)
            before = entry.table if entry else None
            at = Moment(self._timers.clock(), self.entropy())
            try:
                if not (steps := change(before, at)):
                    return before, before
                if steps[-1].table is before:
                    self.keep(location, before)
                    return before, before
                table = await self._save(location, before, steps, at.now)
            except Exception as error:
                if before and not isinstance(error, Refused) and _is_beyond_help(before, error):
                    log.warning("The table in channel %d cannot go on, and is set aside: %r", location.channel, error)
                    await self._snapshots.set_aside(location)
                    self._registry.drop(location)
                    self.tell(lambda listener: listener.set_aside(location))
                    raise SetAside from error
                raise
            if _has_just_ended(before, table):
                self.tell(lambda listener: listener.ended(location, table.id))
            return before, table

    def tell(self, news: Callable[[Listener], None]) -> None:
        for listener in self.listeners:
            news(listener)

    def is_changing(self, location: Location) -> bool:
        return location.key in self._locks and self._locks[location.key].locked()

    def keep(self, location: Location, table: Table) -> OpenTable:
        """In memory alone."""
        self._timers.set(entry := self._registry.put(location, table, self._timers.drift()))
        return entry

    async def clear_away(self, location: Location) -> None:
        """Delete a table, if its game is over."""
        async with self._lock(location):
            if self._registry.stage(location) is Stage.OVER:
                await self._snapshots.delete(location)
                self._registry.drop(location)
                self.tell(lambda listener: listener.changed(location))

    async def tables_once_saved(self, guild: int) -> list[OpenTable]:
        """A server's, with any that is being opened just now."""
        for lock in [lock for (its_guild, *_), lock in self._locks.items() if guild in (its_guild, EVERY_SERVER)]:
            async with lock:
                pass
        return self._registry.in_server(guild)

    async def _save(self, location: Location, before: Table | None, steps: list[Step], now: float) -> Table:
        last, spent = self._allowances.spend(location.guild, before, steps[-1], now)
        settled = [Settlement(location, step.table, one, now) for step in (*steps[:-1], last) for one in step.settled]
        ended = [step.table for step in steps if _has_just_ended(before, step.table)]
        endings = [Ending(location.guild, table, now) for table in ended if location.kind is TableKind.SHARED]
        try:
            news = await self._snapshots.save(location, last.table, settled, spent, endings)
        except Exception as error:
            self._allowances.refund(spent)
            if before and isinstance(error, Unsaved):  # Someone who could not move must not lose their turn for it.
                self.keep(location, timing.renew(before, self._timers.clock()))
            raise
        entry = self.keep(location, last.table)
        if news:
            entry.news = self._allowances.to_tell(news, settled[-1])
            self.tell(lambda listener: listener.settled(location, news))
        return last.table

    def _lock(self, location: Location) -> asyncio.Lock:
        return self._locks.setdefault(location.key, asyncio.Lock())


def _has_just_ended(before: Table | None, after: Table) -> bool:
    was_over = before is not None and before.id == after.id and before.stage is Stage.OVER
    return after.stage is Stage.OVER and not was_over


def _is_beyond_help(table: Table, error: Exception) -> bool:
    """One request that fails is no reason to void a hand, as long as the table can be played on without it."""
    try:
        rehearse(table)
    except Exception:
        return True
    return isinstance(error, IntegrityError)
