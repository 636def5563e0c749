"""This module runs background jobs so that they outlive their own errors.

Each job comes with `what` it does, in words that complete "Could not …" in the log.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.chat.kit import failures
from bot.engine.refusal import Refused
from bot.tasks import Tasks

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]
QUARTER_HOUR = 15 * 60
"""Every time zone's hours begin on a quarter hour, so no week ends between two quarter hours."""


class QuarterHourly:
    """This runs a job now and just after each quarter hour. The job finds what is due, so a missed run is made up."""

    def __init__(self, job: Job, what: str, clock: Callable[[], float], long_tasks: Tasks) -> None:
        self._job = job
        self._what = what
        self._clock = clock
        self._long_tasks = long_tasks
        self._sleep: asyncio.Task[None] | None = None
        long_tasks.start(self._run())

    def run_now(self) -> None:
        """Cut short the wait for the next run, since a timer does not count the time that the computer was asleep."""
        if self._sleep:
            self._sleep.cancel()

    async def _run(self) -> None:
        while True:
            await attempt(self._job, self._what)
            seconds_to_the_quarter = QUARTER_HOUR - self._clock() % QUARTER_HOUR
            self._sleep = self._long_tasks.start(asyncio.sleep(seconds_to_the_quarter + 1))
            await asyncio.wait([self._sleep])


async def until_done(job: Job, what: str) -> None:
    """Run a job, and run it again, ever less often, after each failure that may pass."""
    pause = 10
    while not await attempt(job, what):
        await asyncio.sleep(pause)
        pause = min(pause * 2, QUARTER_HOUR)


async def attempt(job: Job, what: str, guild: int = 0) -> bool:
    """Run a job once, and report any failure.

    Return False if another try might do better, and True if the job is done or has failed for good.
    """
    try:
        await job()
    except Refused as refusal:
        words = f"Could not {what}: {refusal}"
        log.warning("%s", words, extra={"kind": what, "report": words})
        return False
    except failures.REQUEST_ERRORS as error:
        passing = failures.is_temporary(error)
        failures.report(what, error, "It is tried again later." if passing else "It is left undone.", guild)
        return not passing
    except Exception:
        log.exception("Could not %s", what, extra={"report": f"Could not {what}"})
    return True
