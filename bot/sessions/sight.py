"""Since when people could be shown their table. No clock runs for someone who cannot.

Instants here are by the event loop's clock, which nobody sets. None means that the table cannot be shown now.
"""

import asyncio
from collections.abc import Callable
from math import inf

from bot.engine.cup.state import Cup
from bot.store.location import Location

ALWAYS = -inf
PAUSE_SECONDS = 4
"""A process that has missed this much was paused."""


class Sight:
    """What a front end knows of it. This one shows nothing, and so lets nobody's time run out."""

    def table_in_view_since(self, location: Location) -> float | None:
        return None

    def cup_in_view_since(self, here: Location, cup: Cup) -> float | None:
        """Return since when a cup's own message has shown the stage that it is at."""
        return None

    def needs_a_tap(self, location: Location) -> bool:
        """Tell whether nothing more can be shown of a table until one of its people comes back to it."""
        return False


class Wakefulness:
    """Notices that the process has been paused, or the computer asleep."""

    def __init__(self, clock: Callable[[], float], when_woken: Callable[[], object] = lambda: None) -> None:
        self._clock = clock
        self._when_woken = when_woken
        self._last_beat: tuple[float, float] | None = None
        self._woke_at = ALWAYS

    async def watch(self) -> None:
        while True:
            self.awake_since()
            self._beat()
            await asyncio.sleep(1)

    def awake_since(self) -> float:
        """Return when the last pause ended. A timer that rings on waking may ask before `watch` has had its turn."""
        if self._last_beat:
            loop_time, wall_time = self._last_beat
            if max(loop_now() - loop_time, abs(self._clock() - wall_time)) > PAUSE_SECONDS:
                self._woke_at = loop_now()
                self._beat()
                self._when_woken()
        return self._woke_at

    def _beat(self) -> None:
        self._last_beat = loop_now(), self._clock()


def latest(*instants: float | None) -> float | None:
    """Return since when several things have all been in view."""
    known = [instant for instant in instants if instant is not None]
    return max(known, default=ALWAYS) if len(known) == len(instants) else None


def loop_now() -> float:
    return asyncio.get_running_loop().time()
