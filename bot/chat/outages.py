"""When a shard or a server is out of reach."""

from collections.abc import Callable

_UNNOTICED_SECONDS = 5
"""Discord asks for a reconnection about hourly, and one this quick costs nobody a move."""
_GRACE_SECONDS = 45


class Outages:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._since: dict[int, float] = {}
        self._steady_from: dict[int, float] = {}

    def begin(self, of: int) -> None:
        self._since.setdefault(of, self._clock())

    def end(self, of: int) -> None:
        now = self._clock()
        if now - self._since.pop(of, now) > _UNNOTICED_SECONDS:
            self._steady_from[of] = now + _GRACE_SECONDS

    def down(self, of: int) -> bool:
        return of in self._since

    def steady(self, of: int) -> bool:
        """Up, and for long enough that a player has had time to move."""
        return not self.down(of) and self._clock() >= self._steady_from.get(of, 0)
