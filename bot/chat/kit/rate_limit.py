"""Letting something happen only so often."""

import asyncio
from collections import Counter, deque
from collections.abc import Hashable


class RateLimit:
    """So many turns for each key in so many seconds."""

    def __init__(self, seconds: float, turns: int = 1) -> None:
        self._seconds, self._turns = seconds, turns
        self._taken: deque[tuple[float, Hashable]] = deque()
        self._counts = Counter[Hashable]()

    def used(self, key: Hashable) -> bool:
        while self._taken and self._taken[0][0] <= asyncio.get_running_loop().time() - self._seconds:
            self._count_off(self._taken.popleft()[1])
        return self._counts[key] >= self._turns

    def take(self, key: Hashable) -> bool:
        """False if the turns are used."""
        if self.used(key):
            return False
        self._taken.append((asyncio.get_running_loop().time(), key))
        self._counts[key] += 1
        return True

    def give_back(self, key: Hashable) -> None:
        if last := next((turn for turn in reversed(self._taken) if turn[1] == key), None):
            self._taken.remove(last)
            self._count_off(key)

    def _count_off(self, key: Hashable) -> None:
        self._counts[key] -= 1
        if not self._counts[key]:
            del self._counts[key]
