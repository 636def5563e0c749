"""Work that waits for something slow, the host's line or the thread that draws, and how fast that has proved to be."""

import asyncio
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, auto
from math import inf
from statistics import median

import discord

_SLOW_SECONDS, _SLOW_IN_A_ROW = 1, 3
"""So many slow jobs in a row were waiting for each other. One alone may have met a hiccup."""
_TELLING_BYTES = 8000
"""Less than this says more of Discord's delay than of any speed."""
_TRUSTED_SECONDS, _TRUSTED_WHILE_BUSY_SECONDS = 30, 300
_HEADROOM = 1.3
"""Until its limit is known, it is taken to be this much faster than it has had to be."""
_BUDGET_SECONDS = 1.8
"""No more is let onto the line than it carries in this time, so that an acknowledgement never waits longer."""
_LEAST_BUDGET_BYTES = 50_000
LOAD_SECONDS = 3
FIRST_FLIGHT_BYTES = 14_600
"""TCP sends so much, and then waits to hear of it. What is longer joins a queue twice."""


class Priority(IntEnum):
    PRIVATE_PICTURE = auto()
    PUBLIC_PICTURE = auto()
    WORDS = auto()


class Backlog:
    def __init__(self, assumed_speed: float) -> None:
        self._assumed, self._speed = assumed_speed, 0.0
        self._measured_at = self._trusted_until = -inf
        self._slow = deque[float](maxlen=_SLOW_IN_A_ROW)
        self._recent = deque[tuple[float, int, Priority]]()
        self._recent_bytes = Counter[Priority]()
        self._finished, self._last_idle = 0, (0.0, 0)
        self._queue = deque[asyncio.Future[None]]()
        self.waiting = 0
        """In bytes, as every size here is."""

    @property
    def saturated(self) -> bool:
        """Whether it has lately failed to keep up, which showed its true speed."""
        return _now() < self._trusted_until

    @property
    def speed(self) -> float:
        return self._speed if self.saturated else max(self._speed * _HEADROOM, self._assumed)

    @property
    def has_a_queue(self) -> bool:
        return bool(self._queue)

    @property
    def is_full(self) -> bool:
        return self.has_a_queue or self.waiting >= self._budget

    @property
    def _budget(self) -> float:
        return max(self.speed * _BUDGET_SECONDS, _LEAST_BUDGET_BYTES)

    def seconds_for(self, size: int) -> float:
        """A router that is fair to its connections lets short requests pass, and a picture gets what they leave."""
        left = self.speed * (1 - self.load(Priority.WORDS))
        return (self.waiting + size) / left if left > 0 else inf

    def load(self, least: Priority, more: int = 0) -> float:
        """The share of the last few seconds that went on jobs of this priority or higher."""
        while self._recent and self._recent[0][0] <= _now() - LOAD_SECONDS:
            _, size, priority = self._recent.popleft()
            self._recent_bytes[priority] -= size
        recent = sum(size for priority, size in self._recent_bytes.items() if priority >= least)
        return (recent + more) / LOAD_SECONDS / self.speed

    @contextmanager
    def holding(self, size: int, priority: Priority) -> Iterator[None]:
        began, finished_before = _now(), self._finished
        self._recent.append((began, size, priority))
        self._recent_bytes[priority] += size
        if self.load(min(Priority)) > 0.5 and self.saturated:
            self._trusted_until = min(began + _TRUSTED_SECONDS, self._measured_at + _TRUSTED_WHILE_BUSY_SECONDS)
        if not self.waiting:
            self._last_idle = began, finished_before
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
            self._let_the_next_go()

    async def queue(self) -> None:
        """Wait until there is room for one more job, behind those that are waiting already."""
        self._queue.append(turn := asyncio.get_running_loop().create_future())
        try:
            self._let_the_next_go()
            await turn
        finally:
            self._queue.remove(turn)
            asyncio.get_running_loop().call_soon(self._let_the_next_go)  # By then, this job's size is counted.

    def _let_the_next_go(self) -> None:
        if self._queue and self.waiting < self._budget and not self._queue[0].done():
            self._queue[0].set_result(None)

    def _finish(self, size: int, began: float, finished_before: int) -> None:
        self._finished += size
        self._speed = max(self._speed, self._least_speed())
        seconds, meanwhile = _now() - began, self._finished - finished_before
        if seconds < _SLOW_SECONDS and size >= _TELLING_BYTES:
            self._slow.clear()
        elif seconds >= _SLOW_SECONDS and meanwhile >= _TELLING_BYTES:
            self._slow.append(meanwhile / seconds)
            if len(self._slow) == _SLOW_IN_A_ROW:
                self._speed, self._measured_at = median(self._slow), _now()
                self._trusted_until = _now() + _TRUSTED_SECONDS

    def _least_speed(self) -> float:
        """By the jobs that both began and ended since it was last idle, or in the last few seconds."""
        idle_at, finished_then = self._last_idle
        since_idle = (self._finished - finished_then) / max(_now() - idle_at, 0.001)
        return max(since_idle, self.load(min(Priority), -self.waiting) * self.speed)


def _now() -> float:
    return asyncio.get_running_loop().time()
