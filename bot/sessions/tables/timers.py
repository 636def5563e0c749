"""Waking each table when something falls due, whatever is done to the wall clock."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.table import timing
from bot.engine.table.state import Table
from bot.sessions.tables.registry import OpenTable

log = logging.getLogger(__name__)

OVERDUE_SECONDS = 2
"""The pause before something that is due already, so that a failure to do it cannot spin."""
RETRY_SECONDS = 30
_NOTICED_SECONDS = 2


@dataclass(frozen=True)
class Timers:
    clock: Callable[[], float]
    drift: Callable[[], float]
    fall_due: Callable[[OpenTable], object]

    def on_time(self, entry: OpenTable) -> Table:
        """Its table, with every wait as long as it was before any jump of the clock."""
        if jump := self.drift() - entry.drift:
            entry.table, entry.drift = timing.shifted(entry.table, jump), entry.drift + jump
        return entry.table

    def set(self, entry: OpenTable) -> None:
        wait = timing.due(self.on_time(entry)) - self.clock()
        self._ring_in(entry, wait if wait > 0 else OVERDUE_SECONDS)

    def _ring_in(self, entry: OpenTable, seconds: float) -> None:
        if entry.timer:
            entry.timer.cancel()
        entry.timer = asyncio.get_running_loop().call_later(seconds, self._ring, entry)

    def _ring(self, entry: OpenTable) -> None:
        self._ring_in(entry, RETRY_SECONDS)  # Stands only if what follows fails.
        self.fall_due(entry)


class Drift:
    """How far the wall clock has jumped since the start, by comparing it with the loop's, which is never set."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._jumped = clock, 0.0
        self._apart: float | None = None

    def __call__(self) -> float:
        apart = self._clock() - asyncio.get_running_loop().time()
        if self._apart is not None and abs(jump := apart - self._apart) > _NOTICED_SECONDS:
            log.warning("This machine's clock was set by %+d seconds, or the machine slept", jump)
            self._jumped += jump
        self._apart = apart
        return self._jumped
