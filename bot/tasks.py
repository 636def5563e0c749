"""Work that goes on after the call that started it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

from bot.engine.refusal import Refused

log = logging.getLogger(__name__)
T = TypeVar("T")


class Tasks:
    """Keeps tasks alive and logs their faults. Unlike in a TaskGroup, one that fails leaves the others running."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._finished = False

    def start(self, work: Coroutine[Any, Any, T], expecting: tuple[type[Exception], ...] = ()) -> asyncio.Task[T]:
        """The errors that it is `expecting` are its caller's to deal with."""
        task = asyncio.create_task(work)
        self._watch(task, expecting)
        return task

    def include_current(self) -> None:
        """Count the caller's own task, which someone else started, as one of these."""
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
        def ended(_: object) -> None:
            self._running.discard(task)
            if not task.cancelled() and (error := task.exception()) and not isinstance(error, (Refused, *expecting)):
                log.error("A background task failed", exc_info=error)

        self._running.add(task)
        task.add_done_callback(ended)
        if self._finished:
            task.cancel()
