"""This module models the host's line to Discord, which all of the bot's requests share."""

import asyncio
import time

PACKET = 1460
PACKET_HEADERS = 40


class Uplink:
    """The line is one queue, as at a home router. A request sends ten packets and then twice as many, as TCP does.

    A `fair` router takes one packet from each request in turn.
    """

    def __init__(self, megabits, fair=False):
        self._bytes_a_second = megabits * 125_000
        self._fair = fair
        self._free_at = 0.0

    async def carry(self, size):
        packets = 1 if self._fair else 10
        while size:
            part = min(packets * PACKET, size)
            now = time.perf_counter()
            on_the_wire = part + PACKET_HEADERS * -(-part // PACKET)
            self._free_at = max(self._free_at, now) + on_the_wire / self._bytes_a_second
            await asyncio.sleep(self._free_at - now)
            size = size - part
            packets = packets if self._fair else packets * 2
