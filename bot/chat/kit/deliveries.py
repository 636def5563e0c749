"""This module delivers the posts that are due. Each is paced, and tried again for as long as it is of use."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from bot.chat.kit import failures, jobs
from bot.chat.kit.pacer import Pacer
from bot.engine.refusal import Refused
from bot.sessions.sight import loop_now
from bot.tasks import Tasks

FIRST_PAUSE_SECONDS = 5
LONGEST_PAUSE_SECONDS = 60
LONGEST_PAUSE_AFTER_A_REFUSAL_SECONDS = 5 * 60
"""Refusals are repeated seldom, since Discord shuts out an address that is refused 10,000 times in ten minutes."""


@dataclass(frozen=True)
class Delivery:
    """A delivery is a one-off post, or a deletion, that the bot owes a server."""

    what: str
    """This completes "Could not …" in the log."""
    guild: int
    send: jobs.Job
    """This job raises if it fails. It must be safe to run again, and do nothing once there is nothing to deliver."""
    is_of_use: Callable[[], bool] = lambda: True
    subject: Hashable = None
    """This tells apart deliveries of one kind in one server."""


def for_an_hour() -> Callable[[], bool]:
    """Return an `is_of_use` test for a delivery that is worth trying for an hour from now."""
    until = loop_now() + 60 * 60
    return lambda: loop_now() < until


class Deliveries:
    """This runs each delivery in the background, apart from the others, so that a failing delivery holds up none."""

    def __init__(self, pacer: Pacer, long_tasks: Tasks) -> None:
        self._pacer = pacer
        self._long_tasks = long_tasks
        self._latest: dict[Hashable, Delivery] = {}
        """This holds the latest delivery of each kind, server and subject, for as long as that is being tried."""

    def start(self, delivery: Delivery) -> None:
        """Start a delivery in the background.

        If a delivery of the same kind, server and subject is under way, the new delivery takes its place when the
        current try ends.
        """
        key = delivery.what, delivery.guild, delivery.subject
        if key not in self._latest:
            self._long_tasks.start(self._deliver(key))
        self._latest[key] = delivery

    async def _deliver(self, key: Hashable) -> None:
        """Try the latest delivery under a key, ever less often, until it has landed or is of no more use."""
        pause = FIRST_PAUSE_SECONDS
        try:
            while True:
                await self._pacer.background_turn()
                delivery = self._latest[key]
                failure = await _try(delivery) if delivery.is_of_use() else None
                if failure:
                    await asyncio.sleep(pause)
                    pause = min(pause * 2, _longest_pause(failure))
                elif self._latest[key] is delivery:
                    return
        finally:
            del self._latest[key]


async def _try(delivery: Delivery) -> Exception | None:
    """Try a delivery once. Report and return its failure, or return None if it worked."""
    try:
        await delivery.send()
    except (Refused, *failures.REQUEST_ERRORS) as error:
        failures.report(delivery.what, error, "It is tried again while it is of use.", delivery.guild)
        return error
    return None


def _longest_pause(failure: Exception) -> int:
    return LONGEST_PAUSE_SECONDS if failures.is_temporary(failure) else LONGEST_PAUSE_AFTER_A_REFUSAL_SECONDS
