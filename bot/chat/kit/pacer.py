"""Spacing requests out. discord.py slows down only after a 429, and enough of those get a host's address banned."""

import asyncio


class Pacer:
    def __init__(self, turns_a_second: float) -> None:
        self._gap, self._next_turn = 1 / turns_a_second, 0.0

    async def turn(self) -> None:
        now = asyncio.get_running_loop().time()
        mine = max(now, self._next_turn)
        self._next_turn = mine + self._gap
        if mine > now:
            await asyncio.sleep(mine - now)
