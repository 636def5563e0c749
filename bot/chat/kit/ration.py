"""Letting something happen only so often."""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable


class Ration:
    """One turn for each key in so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._taken_at: OrderedDict[Hashable, float] = OrderedDict()

    def used(self, key: Hashable) -> bool:
        long_ago = asyncio.get_running_loop().time() - self._seconds
        while self._taken_at and next(iter(self._taken_at.values())) <= long_ago:
            self._taken_at.popitem(last=False)
        return key in self._taken_at

    def take(self, key: Hashable) -> bool:
        """False if the turn is used."""
        if self.used(key):
            return False
        self._taken_at[key] = asyncio.get_running_loop().time()
        return True

    def give_back(self, key: Hashable) -> None:
        self._taken_at.pop(key, None)
