"""This module limits the wait for a file that may never answer, as in a synced folder or on a network drive."""

import errno
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

USUAL_SECONDS = 3.0
WAKING_SECONDS = 30.0
"""A drive that is asleep, or a file that must first be downloaded, is given this long where no player is waiting."""

_locks: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)
_overdue: dict[Path, Future[object]] = {}


def within(seconds: float, path: Path, work: Callable[[], T]) -> T:
    """Do some work on a path and return its result, blocking for no more than these seconds.

    Work that takes longer raises `TimeoutError`, which is an `OSError`. It goes on in the background, since a system
    call cannot be cancelled. Until it ends, other work on that path fails at once, unless that work is given longer
    than usual, in which case it first waits for the extra time.
    """
    no_answer = TimeoutError(errno.ETIMEDOUT, "It does not answer", str(path))
    extra_seconds = max(seconds - USUAL_SECONDS, 0)
    if path in _overdue and not wait([_overdue[path]], extra_seconds).done:
        raise no_answer
    outcome: Future[T] = Future()
    threading.Thread(target=_work_in_turn, args=(_locks[path], work, outcome), daemon=True).start()
    if not wait([outcome], seconds).done:
        _overdue[path] = outcome  # type: ignore[assignment]
        raise no_answer
    return outcome.result()


def _work_in_turn(lock: threading.Lock, work: Callable[[], T], outcome: Future[T]) -> None:
    with lock:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)
