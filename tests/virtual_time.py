"""This module lets a test's event loop jump to its next timer whenever it has nothing else to do.

Ten minutes then pass in a moment. Sockets on loopback and threads work as usual. Other processes do not, since the
loop cannot tell that they are busy.
"""

import asyncio
import functools
import selectors
import time
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from unittest.mock import patch

import aiosqlite
import discord

FRIDAY_EVENING = datetime(2026, 1, 2, 19, 45, tzinfo=UTC).timestamp()
_AIOSQLITE_THREAD_METHODS = ("_connect", "_execute", "close")


class _ThreadJobs:
    """This counts the jobs that the loop has given to threads, since time must not jump while one is being done."""

    def __init__(self):
        self.count = 0

    @contextmanager
    def counting(self):
        wrap_future = asyncio.wrap_future

        def wrap_and_count(future, **options):
            return self._count(wrap_future(future, **options))

        def counted(method):
            return lambda *arguments, **options: self._count(asyncio.create_task(method(*arguments, **options)))

        with ExitStack() as stack:
            for module in (asyncio, asyncio.futures):
                stack.enter_context(patch.object(module, "wrap_future", wrap_and_count))
            for name in _AIOSQLITE_THREAD_METHODS:
                method = getattr(aiosqlite.Connection, name)
                stack.enter_context(patch.object(aiosqlite.Connection, name, counted(method)))
            yield

    def _count(self, result):
        def finished(_):
            self.count -= 1

        self.count += 1
        result.add_done_callback(finished)
        return result


@contextmanager
def skipping_waits():
    """Make the running loop skip its idle waits. Its clock still runs while it or a thread is working."""
    selector = asyncio.get_running_loop()._selector
    real_select = selector.select
    real_monotonic = time.monotonic
    jobs = _ThreadJobs()
    skipped = 0.0

    def select(timeout=None):
        nonlocal skipped
        if timeout is None or jobs.count:
            return real_select(timeout)
        events = real_select(0)
        if not events:
            skipped += timeout
        return events

    def monotonic():
        return real_monotonic() + skipped

    with (
        jobs.counting(),
        patch.object(selector, "select", select),
        patch.object(time, "monotonic", monotonic),
        patch("simcord._dpy_internals._REAL_MONOTONIC", monotonic),
    ):
        yield


class _JumpingSelector(selectors.DefaultSelector):
    """This selector is a clock that moves only by jumping, so the speed of the machine changes no result."""

    def __init__(self):
        super().__init__()
        self.now = 0.0
        self.jobs = _ThreadJobs()

    def select(self, timeout=None):
        if timeout is None or self.jobs.count:
            return super().select(None if timeout != 0 else 0)
        events = super().select(0)
        if not events:
            self.now += timeout
        return events


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.clock = _JumpingSelector()
        super().__init__(self.clock)

    def time(self):
        return self.clock.now

    async def shutdown_default_executor(self, *_):
        """Wait for the threads with no time limit, since this clock would jump straight past one."""
        await super().shutdown_default_executor()


def run(coroutine, starting_at=FRIDAY_EVENING):
    """Run a coroutine to its end, with every clock that the bot and the rig read following the loop's."""
    loop = _Loop()
    with (
        loop.clock.jobs.counting(),
        patch.object(time, "perf_counter", loop.time),
        patch.object(time, "time", lambda: starting_at + loop.time()),
        patch.object(discord.utils, "utcnow", lambda: datetime.fromtimestamp(time.time(), UTC)),
        asyncio.Runner(loop_factory=lambda: loop) as runner,
    ):
        return runner.run(coroutine)


def in_virtual_time(test):
    """Run an async test on this loop. It cannot have async fixtures."""

    @functools.wraps(test)
    def plain(*arguments, **options):
        run(test(*arguments, **options))

    return plain


def suspend(seconds):
    """Let time pass with nothing running, as when a process is paused."""
    asyncio.get_running_loop().clock.now += seconds
