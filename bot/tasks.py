"""This module looks after work that goes on after the call that started it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.engine.refusal import Refused

log = logging.getLogger(__name__)
T = TypeVar("T")


class Tasks:
    """This class keeps background tasks alive and logs their faults.

    Unlike in a TaskGroup, a task that fails leaves the others running.
    """

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._finished = False

    def start(self, work: Coroutine[Any, Any, T], expecting: tuple[type[Exception], ...] = ()) -> asyncio.Task[T]:
        """Run a coroutine in the background, and return its task.

        A refusal is not logged as a fault. Nor is an error that the caller is `expecting`, and so must deal with.
        """
        task = asyncio.create_task(work)
        self._watch(task, expecting)
        return task

    def include_current(self) -> None:
        """Look after the caller's own task too, though someone else started it."""
        if task := asyncio.current_task():
            self._watch(task)

    async def finish(self, patience: float | None = None) -> None:
        """Wait for every task, and cancel those that outlast `patience` seconds or come later."""
        if self._running and patience != 0:
            await asyncio.wait(self._running, timeout=patience)
        self._finished = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _watch(self, task: asyncio.Task[Any], expecting: tuple[type[Exception], ...] = ()) -> None:
        """Hold a task until it ends, and log any unexpected error. A task that comes after `finish` is cancelled."""

        def on_done(_: object) -> None:
            self._running.discard(task)
            if task.cancelled():
                return
            error = task.exception()
            if error and not isinstance(error, (Refused, *expecting)):
                log.error("A background task failed", exc_info=error)

        self._running.add(task)
        task.add_done_callback(on_done)
        if self._finished:
            task.cancel()
