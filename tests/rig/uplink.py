"""The host's line to Discord, which all of the bot's requests share."""

import asyncio
import time

PACKET, PACKET_HEADERS, TCP_WINDOW = 1460, 40, 14_600


class Uplink:
    """One queue, as at a home router, which each request joins with a window of its bytes at a time."""

    def __init__(self, megabits, window=TCP_WINDOW):
        self._bytes_a_second, self._window, self._free_at = megabits * 125_000, window, 0.0

    async def carry(self, size):
        for start in range(0, size, self._window):
            part, now = min(self._window, size - start), time.perf_counter()
            on_the_wire = part + PACKET_HEADERS * -(-part // PACKET)
            self._free_at = max(self._free_at, now) + on_the_wire / self._bytes_a_second
            await asyncio.sleep(self._free_at - now)
