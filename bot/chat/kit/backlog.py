"""Work that waits for something slow, the host's line or the thread that draws, and how fast that has proved to be."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import discord

_SLOW_SECONDS, _SLOW_IN_A_ROW = 1, 3
"""So many slow jobs in a row were waiting for each other. One alone may have met a hiccup."""
_TELLING_BYTES = 8000
"""Less than this in a second says more of Discord's delay than of any speed."""
_TRUSTED_SECONDS = 30
_LOAD_SECONDS = 4


class Backlog:
    """What is finished while a job waits shows the least that the speed can be, and if the wait is long, all of it."""

    def __init__(self, assumed_speed: float) -> None:
        self._assumed = self._speed = assumed_speed
        self._measured_at: float | None = None
        self._slow = deque[float](maxlen=_SLOW_IN_A_ROW)
        self._recent = deque[tuple[float, int, bool]]()
        self._finished = 0
        self.waiting = 0
        """In bytes, as every size here is."""

    @property
    def saturated(self) -> bool:
        """Whether it has lately been too busy to keep up."""
        return self._measured_at is not None and _now() < self._measured_at + _TRUSTED_SECONDS

    @property
    def speed(self) -> float:
        return self._speed if self.saturated else max(self._speed, self._assumed)

    def seconds_for(self, size: int) -> float:
        return (self.waiting + size) / self.speed

    def load(self, more: int, *, gives_way: bool) -> float:
        """The share of the last few seconds that it was busy for, leaving out what would give way to the newcomer."""
        sizes = (size for at, size, lesser in self._recent if at > _now() - _LOAD_SECONDS and gives_way >= lesser)
        return (sum(sizes) + more) / _LOAD_SECONDS / self.speed

    @contextmanager
    def holding(self, size: int, *, gives_way: bool) -> Iterator[None]:
        began, finished_before = _now(), self._finished
        self._recent.append((began, size, gives_way))
        while self._recent[0][0] <= began - _LOAD_SECONDS:
            self._recent.popleft()
        self.waiting += size
        try:
            yield
        except discord.HTTPException:  # It got there, if only to be refused.
            self._finish(size, began, finished_before)
            raise
        else:
            self._finish(size, began, finished_before)
        finally:
            self.waiting -= size

    def _finish(self, size: int, began: float, finished_before: int) -> None:
        self._finished += size
        seconds, meanwhile = max(_now() - began, 0.001), self._finished - finished_before
        self._speed = max(self._speed, meanwhile / seconds)
        if seconds < _SLOW_SECONDS:
            self._slow.clear()
        elif meanwhile >= _TELLING_BYTES:
            self._slow.append(meanwhile / seconds)
            if len(self._slow) == _SLOW_IN_A_ROW:
                self._speed, self._measured_at = max(self._slow), _now()


def _now() -> float:
    return asyncio.get_running_loop().time()
