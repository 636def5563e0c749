"""Waking each table when something falls due, whatever is done to the wall clock, and never while it is unseen."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.table import timing
from bot.sessions.sight import loop_now
from bot.sessions.tables.registry import OpenTable
from bot.store.location import Location

log = logging.getLogger(__name__)

OVERDUE_SECONDS = 2
"""The pause before something that is due already, so that a failure to do it cannot spin."""
RETRY_SECONDS = 30
_MARGIN_SECONDS = 0.001
"""The two clocks round differently, and a timer that rang a hair early would only be set again."""
_NOTICED_SECONDS = 2


@dataclass(frozen=True)
class Timers:
    clock: Callable[[], float]
    drift: Callable[[], float]
    in_view_since: Callable[[Location], float | None]
    fall_due: Callable[[OpenTable], object]

    def correct(self, entry: OpenTable) -> bool:
        """Take out of a table's waits any time that must not count, and return whether they have started afresh.

        That is done in memory alone, since a restart starts every wait afresh too.
        """
        self._allow_for_drift(entry)
        since = self.in_view_since(entry.location)
        now = loop_now()
        was_out_of_view = since is None or since > entry.corrected_at
        entry.corrected_at = now
        if entry.table.paused or not was_out_of_view:
            return False
        seconds_in_view = 0 if since is None else now - since
        renewed = timing.renew(entry.table, self.clock() - seconds_in_view)
        entry.table = replace(renewed, nudged=entry.table.nudged)  # Or each slow nudge would bring about the next.
        return True

    def set(self, entry: OpenTable) -> None:
        self._allow_for_drift(entry)
        wait = timing.due(entry.table) - self.clock()
        self._ring_in(entry, wait + _MARGIN_SECONDS if wait > 0 else OVERDUE_SECONDS)

    def _allow_for_drift(self, entry: OpenTable) -> None:
        """Leave every wait as long as it was before a jump of the clock."""
        if jump := self.drift() - entry.drift:
            entry.table = timing.shifted(entry.table, jump)
            entry.drift += jump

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
