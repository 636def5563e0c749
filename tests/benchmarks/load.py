"""This module puts bots under load on the loopback rig, and measures them from outside. It needs Linux."""

import asyncio
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.rig.wire import ADMIN, HOLECARD_RUN, Wire

NULL_BOT = (sys.executable, str(Path(__file__).with_name("null_bot.py")))


class Bench:
    """A bench is a running bot with one player alone at each of its tables."""

    def __init__(self, wire):
        self.wire = wire
        self.seats = []

    async def open_tables(self):
        async def sit(channel):
            user = self.wire.user(f"Player {channel % 10_000}")
            self.seats.append((user, (await self.wire.slash(user, channel, "deal")).message))

        for start in range(0, len(self.wire.channels), 100):
            await asyncio.gather(*map(sit, self.wire.channels[start : start + 100]))
        await self.wire.settle()

    async def click(self, user, table):
        """Stake, hit or stand, as the table allows, and return the seconds until the click was answered."""
        buttons = before = table.buttons
        hits = "Hit" in buttons and next(self.wire.rest.ids) % 3 == 0
        if hits:
            label = "Hit"
        elif "Stand" in buttons:
            label = "Stand"
        else:
            label = "Stake 1"
        reply = await self.wire.click(user, table, label)
        if reply.kind != 7:  # The answer was deferred, so the picture follows.
            await self.wire.until(lambda: table.buttons != before, 30)
        if len(self.wire.rest.replies) > 10_000:
            # Dropping the oldest reply keeps the rig small.
            del self.wire.rest.replies[next(iter(self.wire.rest.replies))]
        return reply.latency

    async def play(self, seats, seconds=0.0, pause=0.0, clicks=0):
        """Have each seat click as soon as it is answered, for `seconds` or `clicks`, and return every latency."""
        latencies = []
        end = time.perf_counter() + seconds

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
