"""This module lets something happen only so often."""

from collections import Counter, deque
from collections.abc import Hashable
from typing import NamedTuple

from bot.sessions.sight import loop_now


class _Turn(NamedTuple):
    taken_at: float
    key: Hashable


class RateLimit:
    """A rate limit allows each key a number of turns in any span of a number of seconds."""

    def __init__(self, seconds: float, turns: int = 1) -> None:
        self._seconds = seconds
        self._turns = turns
        self._taken = deque[_Turn]()
        self._counts = Counter[Hashable]()

    def used(self, key: Hashable) -> bool:
        """Tell whether a key has used all its turns for now."""
        self._drop_expired_turns()
        return self._counts[key] >= self._turns

    def take(self, key: Hashable) -> bool:
        """Take a turn for a key if it has any left, and return whether it had."""
        if self.used(key):
            return False
        self._taken.append(_Turn(loop_now(), key))
        self._counts[key] += 1
        return True

    def give_back(self, key: Hashable) -> None:
        """Undo the latest turn that a key took, if there is one."""
        for turn in reversed(self._taken):
            if turn.key == key:
                self._taken.remove(turn)
                self._count_off(key)
                return

    def _drop_expired_turns(self) -> None:
        while self._taken and self._taken[0].taken_at <= loop_now() - self._seconds:
            expired = self._taken.popleft()
            self._count_off(expired.key)

    def _count_off(self, key: Hashable) -> None:
        """Count one turn fewer for a key, and forget the key once it has none, so that memory does not grow."""
        self._counts[key] -= 1
        if not self._counts[key]:
            del self._counts[key]
