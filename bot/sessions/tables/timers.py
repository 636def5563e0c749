"""This module wakes each table when something falls due at it, such as the end of a turn.

A wait keeps its length whatever is done to the wall clock, and never runs out while the table is out of view.
"""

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
"""Something that is due already waits this long, so that a failure to do it cannot become a busy loop."""
RETRY_SECONDS = 30
"""Work that fails when its timer rings is tried again after this long."""
_MARGIN_SECONDS = 0.001
"""A timer is set this much late. The two clocks round differently, and ringing early would only set it again."""
_LEAST_JUMP_SECONDS = 2
"""The wall clock has jumped if it has gained or lost more than this against the loop's between two readings."""


@dataclass(frozen=True)
class Timers:
    """This class sets each open table's timer, and keeps the table's deadlines fair."""

    clock: Callable[[], float]
    drift: Callable[[], float]
    """This returns how far the clock has jumped since the bot started, in seconds."""
    in_view_since: Callable[[Location], float | None]
    """This returns the loop's time since which a table has been in view, or None while it is out of view."""
    when_due: Callable[[OpenTable], object]
    """This is called with a table when its timer rings."""

    def correct_waits(self, entry: OpenTable) -> bool:
        """Move a table's deadlines to allow for jumps of the clock and for time out of view.

        If the table has been out of view since the last correction, its waits start afresh from when it came back,
        and True is returned. Nothing is saved, since a restart starts every wait afresh too.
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
        # A nudge that is slow to send puts the table out of view. If it were forgotten, it would bring about another.
        entry.table = replace(renewed, nudged=entry.table.nudged)
        return True

    def set_timer(self, entry: OpenTable) -> None:
        """Set a table's timer for the next thing that falls due at it."""
        self._allow_for_drift(entry)
        seconds_left = timing.due(entry.table) - self.clock()
        if seconds_left > 0:
            self._ring_in(entry, seconds_left + _MARGIN_SECONDS)
        else:
            self._ring_in(entry, OVERDUE_SECONDS)

    def _allow_for_drift(self, entry: OpenTable) -> None:
        """Shift a table's times by any new jump of the clock, so that every wait is as long as it was before."""
        jump = self.drift() - entry.drift
        if jump:
            entry.table = timing.shifted(entry.table, jump)
            entry.drift += jump

    def _ring_in(self, entry: OpenTable, seconds: float) -> None:
        """Set a table's timer to ring after so many seconds, in place of any earlier timer."""
        if entry.timer:
            entry.timer.cancel()
        entry.timer = asyncio.get_running_loop().call_later(seconds, self._ring, entry)

    def _ring(self, entry: OpenTable) -> None:
        # This timer brings another try if the work fails. Work that succeeds replaces or cancels it.
        self._ring_in(entry, RETRY_SECONDS)
        self.when_due(entry)


class Drift:
    """This class measures the jumps of the wall clock, by comparing it with the loop's clock, which is never set."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._total = 0.0
        self._last_gap: float | None = None
        """This is how far the wall clock was ahead of the loop's at the last reading."""

    def __call__(self) -> float:
        """Read both clocks, log any new jump, and return the sum of all the jumps so far, in seconds."""
        gap = self._clock() - loop_now()
        jump = 0.0 if self._last_gap is None else gap - self._last_gap
        if abs(jump) > _LEAST_JUMP_SECONDS:
            log.warning("This machine's clock was set by %+d seconds, or the machine slept", jump)
            self._total += jump
        self._last_gap = gap
        return self._total


def no_drift() -> float:
    """Stand in for a `Drift` where the clock is taken never to jump."""
    return 0.0
