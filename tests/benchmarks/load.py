"""Bots under load on the loopback rig, and what can be measured of them from outside. Linux only."""

import asyncio
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.rig.wire import ADMIN, HOLECARD_RUN, Wire

NULL_BOT = (sys.executable, str(Path(__file__).with_name("null_bot.py")))


class Bench:
    """A running bot, with one player alone at each of its tables."""

    def __init__(self, wire):
        self.wire, self.seats = wire, []

    async def open_tables(self):
        async def sit(channel):
            user = self.wire.user(f"Player {channel % 10_000}")
            self.seats.append((user, (await self.wire.slash(user, channel, "deal")).message))

        for start in range(0, len(self.wire.channels), 100):
            await asyncio.gather(*map(sit, self.wire.channels[start : start + 100]))
        await self.wire.settle()

    async def click(self, user, table):
        """Play on: stake, hit once or so, stand. Returns the seconds until the click was answered."""
        buttons = before = table.buttons
        hits = "Hit" in buttons and next(self.wire.rest.ids) % 3 == 0
        reply = await self.wire.click(user, table, "Hit" if hits else "Stand" if "Stand" in buttons else "Stake 1")
        if reply.kind != 7:  # Deferred, so the picture follows.
            await self.wire.until(lambda: table.buttons != before, 30)
        if len(self.wire.rest.replies) > 10_000:
            del self.wire.rest.replies[next(iter(self.wire.rest.replies))]  # The oldest, so that the rig stays small.
        return reply.latency

    async def play(self, seats, seconds=0.0, pause=0.0, clicks=0):
        """Each seat clicks as soon as it is answered, for so long or so often. Returns every latency."""
        latencies, end = [], time.perf_counter() + seconds

        async def keep_clicking(seat):
            while time.perf_counter() < end or len(latencies) < clicks:
                latencies.append(await self.click(*seat))
                if pause:
                    await asyncio.sleep(pause)

        await asyncio.gather(*map(keep_clicking, seats))
        return latencies

    def megabytes(self, which="VmRSS"):
        status = Path(f"/proc/{self.wire.process.pid}/status").read_text()
        return int(status.partition(f"{which}:")[2].split()[0]) * 1024 / 1e6

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.wire.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / 100


@asynccontextmanager
async def bench(tables, command=HOLECARD_RUN, prepare=None, look="felt"):
    async with Wire(channels=tables) as wire:
        if prepare:
            prepare(wire.database)
        await wire.start(command)
        if command != NULL_BOT:
            await wire.until(lambda: len(wire.rest.emojis) == 53, 60)
            await wire.slash(wire.user("Admin", ADMIN), wire.channels[0], "settings table", look=look)
        running = Bench(wire)
        await running.open_tables()
        yield running
        assert "Traceback" not in wire.output(), wire.output()
