"""This module asks since when people could be shown their table. No clock runs for someone who cannot be shown it.

Instants here are by the event loop's clock, which nobody sets. None means that the table cannot be shown now.
"""

import asyncio
from collections.abc import Callable
from math import inf

from bot.engine.cup.state import Cup
from bot.store.location import Location

ALWAYS = -inf
"""Something that has never been out of view has been in view since this instant."""
PAUSE_SECONDS = 4
"""A process that has missed more than this many seconds was paused."""


class Sight:
    """A front end subclasses this to say what its people can see.

    The base class shows nothing, and so lets nobody's time run out.
    """

    def table_in_view_since(self, location: Location) -> float | None:
        """Return since when a table's people could be shown it, or None if they cannot be now."""
        return None

    def cup_in_view_since(self, here: Location, cup: Cup) -> float | None:
        """Return since when a cup's own message has shown its present stage, or None if it does not."""
        return None

    def needs_a_tap(self, location: Location) -> bool:
        """Tell whether nothing more can be shown of a table until one of its people comes back to it."""
        return False


class Wakefulness:
    """This class notices that the process has been paused, or that the computer has been asleep."""

    def __init__(self, clock: Callable[[], float], when_woken: Callable[[], object] = lambda: None) -> None:
        self._clock = clock
        self._when_woken = when_woken
        self._last_beat: tuple[float, float] | None = None
        """This holds the loop's time and the wall time when the process was last known to be running."""
        self._woke_at = ALWAYS

    async def watch(self) -> None:
        """Check for a pause once a second, until cancelled."""
        while True:
            self.check_for_pause()
            self._beat()
            await asyncio.sleep(1)

    def check_for_pause(self) -> float:
        """Note any pause that has just ended, calling `when_woken`, and return since when the process has been awake.

        A timer that rings on waking may run before `watch` has had its turn, so it must check for itself.
        """
        if self._seconds_since_the_beat() > PAUSE_SECONDS:
            self._woke_at = loop_now()
            self._beat()
            self._when_woken()
        return self._woke_at

    def _seconds_since_the_beat(self) -> float:
        """Return the time since the last beat, by whichever clock has moved further, or 0 before the first beat."""
        if self._last_beat is None:
            return 0
        loop_time, wall_time = self._last_beat
        return max(loop_now() - loop_time, abs(self._clock() - wall_time))

    def _beat(self) -> None:
        """Note that the process is running now."""
        self._last_beat = loop_now(), self._clock()


def latest(*instants: float | None) -> float | None:
    """Return since when several things have all been in view, or None if any of them is out of view."""
    known = [instant for instant in instants if instant is not None]
    if len(known) < len(instants):
        return None
    return max(known, default=ALWAYS)


def loop_now() -> float:
    return asyncio.get_running_loop().time()
