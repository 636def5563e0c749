"""This module tracks the work that waits for something slow, and learns how fast that thing is.

The slow thing is the host's line to the internet, or the thread that draws pictures. A job is one request or one
drawing. Sizes are in bytes, and speeds in bytes a second.
"""

import asyncio
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, auto
from math import inf
from statistics import median
from typing import NamedTuple

import discord

from bot.sessions.sight import loop_now

LOAD_SECONDS = 3
"""The load is worked out from the jobs that began in this many seconds."""
_SLOW_SECONDS = 1
"""A job is slow if it takes at least this long."""
_SLOW_IN_A_ROW = 3
"""This many slow jobs in a row were waiting for each other. A single slow job may have met a passing delay."""
_TELLING_BYTES = 8000
"""The time taken by fewer bytes than this says more about Discord's delay than about any speed."""
_TRUSTED_SECONDS = 30
"""A measured speed is trusted for this long after it was measured, or after the backlog was last busy."""
_TRUSTED_WHILE_BUSY_SECONDS = 300
"""A measured speed is never trusted for longer than this, however busy the backlog stays."""
_BUSY_LOAD = 0.5
_HEADROOM = 1.3
"""Until the true speed is known, it is taken to be this many times the highest speed that has been needed."""
_BUDGET_SECONDS = 1.8
"""No more is let onto the line than it carries in this time, so that an acknowledgement never waits longer."""
_LEAST_BUDGET_BYTES = 50_000


class Priority(IntEnum):
    """Each kind of job matters more than the kinds above it in this list."""

    PRIVATE_PICTURE = auto()
    PUBLIC_PICTURE = auto()
    WORDS = auto()


_ANY_PRIORITY = min(Priority)


class _Job(NamedTuple):
    size: int
    priority: Priority
    began: float
    bytes_finished_before: int
    """The backlog had finished this many bytes in all when the job began."""


class Backlog:
    """A backlog estimates how long the bytes in flight will take, and makes further jobs queue when it is full."""

    def __init__(self, assumed_speed: float) -> None:
        self.bytes_in_flight = 0
        self._bytes_finished = 0
        self._assumed_speed = assumed_speed
        self._seen_speed = 0.0
        self._measured_at = -inf
        self._trusted_until = -inf
        self._slow_speeds = deque[float](maxlen=_SLOW_IN_A_ROW)
        """These are the speeds that were reached during the latest slow jobs in a row."""
        self._recent_jobs = deque[_Job]()
        self._recent_bytes = Counter[Priority]()
        self._last_idle_at = 0.0
        self._bytes_finished_when_idle = 0
        self._queue = deque[asyncio.Future[None]]()

    @property
    def saturated(self) -> bool:
        """Tell whether jobs have lately come faster than they could be done, which showed the true speed."""
        return loop_now() < self._trusted_until

    @property
    def speed(self) -> float:
        """Return the true speed if it has lately been measured, and otherwise a hopeful guess."""
        if self.saturated:
            return self._seen_speed
        return max(self._seen_speed * _HEADROOM, self._assumed_speed)

    @property
    def has_a_queue(self) -> bool:
        return bool(self._queue)

    @property
    def is_full(self) -> bool:
        """Tell whether a new job should wait for room."""
        return self.has_a_queue or self.bytes_in_flight >= self._budget

    @property
    def _budget(self) -> float:
        """Return how many bytes may be in flight before jobs have to queue."""
        return max(self.speed * _BUDGET_SECONDS, _LEAST_BUDGET_BYTES)

    def seconds_for(self, size: int) -> float:
        """Estimate how long a picture would take behind the bytes that are in flight.

        A router that is fair to its connections lets short requests pass, so a picture gets only the speed that
        messages in words leave over.
        """
        speed_left = self.speed * (1 - self.load(Priority.WORDS))
        if speed_left <= 0:
            return inf
        return (self.bytes_in_flight + size) / speed_left

    def load(self, least: Priority, extra_bytes: int = 0) -> float:
        """Return the share of the last few seconds that jobs of at least this priority took, with any extra bytes."""
        self._drop_old_jobs()
        recent_bytes = sum(size for priority, size in self._recent_bytes.items() if priority >= least)
        return (recent_bytes + extra_bytes) / LOAD_SECONDS / self.speed

    @contextmanager
    def holding(self, size: int, priority: Priority) -> Iterator[None]:
        """Count a job as in flight while the block runs, and learn from how long it takes."""
        job = _Job(size, priority, loop_now(), self._bytes_finished)
        self._begin(job)
        try:
            yield
        except discord.HTTPException:  # The request reached Discord, if only to be refused.
            self._finish(job)
            raise
        else:
            self._finish(job)
        finally:
            self.bytes_in_flight -= size
            self._let_the_next_go()

    async def wait_for_room(self) -> None:
        """Wait until there is room for one more job, behind the jobs that are waiting already."""
        loop = asyncio.get_running_loop()
        turn = loop.create_future()
        self._queue.append(turn)
        try:
            self._let_the_next_go()
            await turn
        finally:
            self._queue.remove(turn)
            loop.call_soon(self._let_the_next_go)  # By then, this job's size is counted.

    def _let_the_next_go(self) -> None:
        """Wake the job at the head of the queue, if there is room for it."""
        if self._queue and self.bytes_in_flight < self._budget and not self._queue[0].done():
            self._queue[0].set_result(None)

    def _drop_old_jobs(self) -> None:
        """Drop the jobs that are too old to count towards the load."""
        too_old = loop_now() - LOAD_SECONDS
        while self._recent_jobs and self._recent_jobs[0].began <= too_old:
            job = self._recent_jobs.popleft()
            self._recent_bytes[job.priority] -= job.size

    def _begin(self, job: _Job) -> None:
        """Count a job as recent and in flight, and go on trusting a measured speed while the backlog is busy."""
        self._recent_jobs.append(job)
        self._recent_bytes[job.priority] += job.size
        if self.load(_ANY_PRIORITY) > _BUSY_LOAD and self.saturated:
            self._trusted_until = min(job.began + _TRUSTED_SECONDS, self._measured_at + _TRUSTED_WHILE_BUSY_SECONDS)
        if not self.bytes_in_flight:
            self._last_idle_at = job.began
            self._bytes_finished_when_idle = self._bytes_finished
        self.bytes_in_flight += job.size

    def _finish(self, job: _Job) -> None:
        """Count a job as finished, and learn what it shows of the speed."""
        self._bytes_finished += job.size
        self._seen_speed = max(self._seen_speed, self._least_speed())
        seconds = loop_now() - job.began
        bytes_meanwhile = self._bytes_finished - job.bytes_finished_before
        if seconds < _SLOW_SECONDS and job.size >= _TELLING_BYTES:
            self._slow_speeds.clear()
        elif seconds >= _SLOW_SECONDS and bytes_meanwhile >= _TELLING_BYTES:
            self._note_a_slow_job(bytes_meanwhile / seconds)

    def _note_a_slow_job(self, speed: float) -> None:
        """Note the speed during a slow job. Enough such jobs in a row give a measure of the true speed."""
        self._slow_speeds.append(speed)
        if len(self._slow_speeds) == _SLOW_IN_A_ROW:
            self._seen_speed = median(self._slow_speeds)
            self._measured_at = loop_now()
            self._trusted_until = self._measured_at + _TRUSTED_SECONDS

    def _least_speed(self) -> float:
        """Return a speed that has surely been reached, since the backlog was last idle or in the last few seconds.

        Only the jobs that both began and ended in that time count.
        """
        bytes_since_idle = self._bytes_finished - self._bytes_finished_when_idle
        seconds_since_idle = max(loop_now() - self._last_idle_at, 0.001)
        recent_speed = self.load(_ANY_PRIORITY, extra_bytes=-self.bytes_in_flight) * self.speed
        return max(bytes_since_idle / seconds_since_idle, recent_speed)
