"""This module commits each change to a table: under the table's lock, first on disk, and only then in memory."""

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
"""A change takes the table, if any, and returns steps that are saved together. The last step has the table to keep."""


class SetAside(Refused):
    """This refusal says that a table was damaged, and has been closed."""

    def __init__(self) -> None:
        super().__init__(phrase("This table was damaged, so it is closed. Finished rounds are safe."), WayOut.NEW_GAME)


class Commits:
    """This class makes the changes to each table one at a time, and tells the listeners what came of them."""

    def __init__(
        self,
        registry: Registry,
        snapshots: Snapshots,
        allowances: Allowances,
        timers: Timers,
        entropy: Callable[[], str],
    ) -> None:
        self._registry = registry
        self._snapshots = snapshots
        self._allowances = allowances
        self._timers = timers
        self.entropy = entropy
        self.listeners: list[Listener] = []
        self._locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()

    async def commit(self, location: Location, change: Change) -> tuple[Table | None, Table | None]:
        """Apply a change to the table here and save it. Return the table before and after.

        If the change fails and the table proves to be damaged, close the table and raise `SetAside`.
        """
        async with self._lock(location):
            entry = self._registry.by_key.get(location.key)
            if entry:
                self._timers.correct_waits(entry)
            before = entry.table if entry else None
            at = Moment(self._timers.clock(), self.entropy())
            try:
                steps = change(before, at)
                if not steps:
                    return before, before
                if steps[-1].table is before:  # There is nothing to save, but the timer must be set again.
                    self.keep(location, before)
                    return before, before
                after = await self._save(location, before, steps, at.now)
            except Exception as error:
                if before and not isinstance(error, Refused) and _is_damaged(before, error):
                    await self._set_aside(location, error)
                    raise SetAside from error
                raise
            if _has_just_ended(before, after):
                self.tell(lambda listener: listener.ended(location, after.id))
            return before, after

    def tell(self, notify: Callable[[Listener], None]) -> None:
        """Call a function with each listener."""
        for listener in self.listeners:
            notify(listener)

    def is_changing(self, location: Location) -> bool:
        """Tell whether a change to the table here is under way."""
        return location.key in self._locks and self._locks[location.key].locked()

    def keep(self, location: Location, table: Table) -> OpenTable:
        """Put a table in memory and set its timer, without saving it."""
        entry = self._registry.put(location, table, self._timers.drift())
        self._timers.set_timer(entry)
        return entry

    async def clear_away(self, location: Location) -> None:
        """Delete the table here, if its game is over."""
        async with self._lock(location):
            if self._registry.stage(location) is Stage.OVER:
                await self._snapshots.delete(location)
                self._registry.drop(location)
                self.tell(lambda listener: listener.changed(location))

    async def tables_once_saved(self, guild: int) -> list[OpenTable]:
        """Wait for the changes under way in a server, and then list its tables, so that none being opened is missed."""
        locks = [lock for (table_guild, *_), lock in self._locks.items() if guild in (table_guild, EVERY_SERVER)]
        for lock in locks:
            async with lock:
                pass
        return self._registry.in_server(guild)

    async def _save(self, location: Location, before: Table | None, steps: list[Step], now: float) -> Table:
        """Save the last step's table, with every round and game that the steps ended. Then keep it and return it."""
        last, spent = self._allowances.spend(location.guild, before, steps[-1], now)
        settlements = _settlements(location, [*steps[:-1], last], now)
        endings = _endings(location, before, steps, now)
        try:
            news = await self._snapshots.save(location, last.table, settlements, spent, endings)
        except Exception as error:
            self._allowances.refund(spent)
            if before and isinstance(error, Unsaved):  # Someone who could not move must not lose their turn for it.
                self.keep(location, timing.renew(before, self._timers.clock()))
            raise
        entry = self.keep(location, last.table)
        if news:
            entry.news = self._allowances.news_to_show(news, settlements[-1])
            self.tell(lambda listener: listener.settled(location, news))
        return last.table

    async def _set_aside(self, location: Location, error: Exception) -> None:
        """Take a damaged table out of play, on disk and in memory, and tell the listeners."""
        log.warning("The table in channel %d cannot go on, and is set aside: %r", location.channel, error)
        await self._snapshots.set_aside(location)
        self._registry.drop(location)
        self.tell(lambda listener: listener.set_aside(location))

    def _lock(self, location: Location) -> asyncio.Lock:
        return self._locks.setdefault(location.key, asyncio.Lock())


def _settlements(location: Location, steps: list[Step], now: float) -> list[Settlement]:
    """List the rounds that these steps settled."""
    return [Settlement(location, step.table, dealt, now) for step in steps for dealt in step.settled]


def _endings(location: Location, before: Table | None, steps: list[Step], now: float) -> list[Ending]:
    """List the games that these steps ended. Only the games of a shared table are recorded."""
    if location.kind is not TableKind.SHARED:
        return []
    return [Ending(location.guild, step.table, now) for step in steps if _has_just_ended(before, step.table)]


def _has_just_ended(before: Table | None, after: Table) -> bool:
    was_over = before is not None and before.id == after.id and before.stage is Stage.OVER
    return after.stage is Stage.OVER and not was_over


def _is_damaged(table: Table, error: Exception) -> bool:
    """Tell whether a table cannot go on: a copy cannot be played to its end, or its save broke a database constraint.

    One request that fails is no reason to void a hand, as long as the table can be played on without that request.
    """
    try:
        rehearse(table)
    except Exception:
        return True
    return isinstance(error, IntegrityError)
