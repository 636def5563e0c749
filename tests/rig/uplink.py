"""The host's line to Discord, which all of the bot's requests share."""

import asyncio
import time

PACKET, PACKET_HEADERS = 1460, 40


class Uplink:
    """One queue, as at a home router. A request joins it with ten packets and then twice as many, as TCP begins.

    A `fair` router takes one packet from each request in turn.
    """

    def __init__(self, megabits, fair=False):
        self._bytes_a_second, self._fair, self._free_at = megabits * 125_000, fair, 0.0

    async def carry(self, size):
        packets = 1 if self._fair else 10
        while size:
            part, now = min(packets * PACKET, size), time.perf_counter()
            on_the_wire = part + PACKET_HEADERS * -(-part // PACKET)
            self._free_at = max(self._free_at, now) + on_the_wire / self._bytes_a_second
            await asyncio.sleep(self._free_at - now)
            size, packets = size - part, packets if self._fair else packets * 2
