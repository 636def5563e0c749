"""An event loop whose clock stands still while anything works, and jumps to the next timer when nothing does.

So ten minutes of waiting cost nothing, and a busy machine changes no result. Sockets on loopback and threads work as
usual. Other processes do not, since the loop cannot tell that they are busy.
"""

import asyncio
import functools
import selectors
import time
from contextlib import ExitStack
from datetime import UTC, datetime
from unittest.mock import patch

import aiosqlite
import discord

FRIDAY_EVENING = datetime(2026, 1, 2, 19, 45, tzinfo=UTC).timestamp()


class _JumpingSelector(selectors.DefaultSelector):
    def __init__(self):
        super().__init__()
        self.now = 0.0
        self.jobs_on_threads = 0

    def select(self, timeout=None):
        if timeout is None or self.jobs_on_threads:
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

    def wait_for_the_thread(self, result):
        def finished(_):
            self.clock.jobs_on_threads -= 1

        self.clock.jobs_on_threads += 1
        result.add_done_callback(finished)
        return result


def run(coroutine, starting_at=FRIDAY_EVENING):
    """Run a coroutine to its end, with every clock that the bot and the rig read following the loop's."""
    loop = _Loop()
    wrap_future = asyncio.wrap_future

    def wrap_and_wait(future, **options):
        return loop.wait_for_the_thread(wrap_future(future, **options))

    def waited_for(method):
        return lambda *arguments, **options: loop.wait_for_the_thread(loop.create_task(method(*arguments, **options)))

    replacements = [
        (asyncio, "wrap_future", wrap_and_wait),
        (asyncio.futures, "wrap_future", wrap_and_wait),
        *((aiosqlite.Connection, name, waited_for(getattr(aiosqlite.Connection, name))) for name in _ON_ITS_THREAD),
        (time, "perf_counter", loop.time),
        (time, "time", lambda: starting_at + loop.time()),
        (discord.utils, "utcnow", lambda: datetime.fromtimestamp(time.time(), UTC)),
    ]
    with ExitStack() as stack:
        for replacement in replacements:
            stack.enter_context(patch.object(*replacement))
        return stack.enter_context(asyncio.Runner(loop_factory=lambda: loop)).run(coroutine)


_ON_ITS_THREAD = ("_connect", "_execute", "close")


def in_virtual_time(test):
    """Run an async test on this loop. It cannot have async fixtures."""

    @functools.wraps(test)
    def plain(*arguments, **options):
        run(test(*arguments, **options))

    return plain


def suspend(seconds):
    """Let time pass with nothing running, as when a process is paused."""
    asyncio.get_running_loop().clock.now += seconds
