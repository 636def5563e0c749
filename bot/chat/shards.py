"""Whether a server's taps can reach the bot."""

import math
from collections.abc import Callable

_UNNOTICED_SECONDS = 5
"""Discord asks for a reconnection about hourly, and one this quick costs nobody a move."""
_GRACE_SECONDS = 45


class Shards:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._down_since: dict[int, float] = {}
        self._steady_from: dict[int, float] = {}

    def dropped(self, shard: int) -> None:
        self._down_since.setdefault(shard, self._clock())

    def connected(self, shard: int) -> None:
        now = self._clock()
        if now - self._down_since.pop(shard, now) > _UNNOTICED_SECONDS:
            self._steady_from[shard] = now + _GRACE_SECONDS
        self._steady_from.setdefault(shard, -math.inf)

    def steady(self, guild: int, shard_count: int) -> bool:
        """Connected, and for long enough since an outage that a player has had time to move."""
        shard = (guild >> 22) % shard_count
        return shard not in self._down_since and self._clock() >= self._steady_from.get(shard, math.inf)
