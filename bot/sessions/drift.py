"""Noticing that the wall clock has been set."""

import asyncio
import logging
from collections.abc import Callable

log = logging.getLogger(__name__)

_NOTICED_SECONDS = 2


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
