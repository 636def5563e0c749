"""This module describes the ways in which a request can go wrong, and chooses the requests that do."""

import re
from dataclasses import dataclass
from typing import NamedTuple


class Request(NamedTuple):
    line: str
    """The line is the request's method and path."""
    channel: int | None
    size: int
    has_files: bool


@dataclass
class Fault:
    status: int = 0
    code: int = 0
    lands: bool = False
    """The request takes effect, whatever its status."""
    drop: str = ""
    """The connection is cut "before" or "after" the request takes effect."""
    hangs: bool = False
    """The request gets no answer, and has no effect."""
    delay: float = 0.0
    """The request spends this many seconds on its way in."""
    everywhere: float = 0.0
    """If this is set, a 429 is for the global limit, which lasts this many seconds."""


PASSING = (
    Fault(status=429),
    Fault(status=429, everywhere=0.5),
    Fault(status=500),
    Fault(status=503),
    Fault(drop="before"),
    Fault(drop="after"),
    Fault(delay=0.4),
)


class Faults:
    def __init__(self):
        self._planned = []
        self._random = None
        self.injected = 0

    def add(self, pattern, times=1, only_with_files=False, larger_than=-1, **fault):
        """Spoil the next requests whose "METHOD path" matches. With `times=None`, every match is spoiled."""

        def applies(request):
            is_heavy_enough = request.size > larger_than and (request.has_files or not only_with_files)
            return is_heavy_enough and re.fullmatch(pattern, request.line)

        self._planned.append([applies, times, Fault(**fault)])

    def scatter(self, rng, rate, pattern):
        """Spoil this share of the matching requests, each with some fault that passes."""
        self._random = (rng, rate, re.compile(pattern))

    def clear(self):
        self._planned = []
        self._random = None

    def take(self, request):
        """Use up and return the fault that befalls a request. A request that is spared gets an empty `Fault`."""
        for plan in self._planned:
            applies, times, fault = plan
            if times != 0 and applies(request):
                plan[1] = times and times - 1
                self.injected += 1
                return fault
        if self._random:
            rng, rate, pattern = self._random
            if pattern.fullmatch(request.line) and rng.random() < rate:
                self.injected += 1
                return rng.choice(PASSING)
        return Fault()
