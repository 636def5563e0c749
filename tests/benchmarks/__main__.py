"""Time real rounds on the real bot, fully durable and graded, beside a bot that does nothing.

python -m tests.benchmarks [throughput latency burst crowd endurance history]
"""

import asyncio
import sqlite3
import sys
import time
from bisect import bisect
from contextlib import asynccontextmanager, closing
from statistics import median, quantiles

from tests.benchmarks.history import fill
from tests.benchmarks.load import NULL_BOT, bench
from tests.rig.rest import GUILD

PAIRS = 5
SECONDS = 5
LOOKS = ("compact", "felt")


def ratio(pairs):
    """Describe pairs of measurements by the median of each side, and by the median and range of their ratios."""
    ratios = [ours / theirs for ours, theirs in pairs]
    ours, theirs = map(median, zip(*pairs, strict=True))
    return f"{ours:,.2f} against {theirs:,.2f}, ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def ungraded(running):
    with closing(sqlite3.connect(running.wire.database)) as connection:
        return connection.execute("SELECT count(*) FROM rounds WHERE NOT graded").fetchone()[0]


async def timed_until_graded(running, seats, seconds, pause=0.0):
    """Play, and return the latencies and the bot's processor time, which includes grading the rounds played."""
    cpu = running.cpu_seconds()
    latencies = await running.play(seats, seconds, pause)
    while running.wire.database.exists() and ungraded(running):  # noqa: ASYNC110
        await asyncio.sleep(0.2)
    return latencies, running.cpu_seconds() - cpu


@asynccontextmanager
async def every_look(tables):
    """Run a bot for each look, and yield them followed by the bot that does nothing."""
    async with (
        bench(tables, look=LOOKS[0]) as first,
        bench(tables, look=LOOKS[1]) as second,
        bench(tables, NULL_BOT) as null,
    ):
        yield first, second, null


def report(title, rows):
    """Print each look's figures against the idle bot's, which are the last column. The first row is left out."""
    for column, look in enumerate(LOOKS):
        print(f"{title}, {look}:", ratio([(row[column], row[-1]) for row in rows[1:]]))


async def throughput():
    async with every_look(64) as bots:
        rates = []
        costs = []
        for _ in range(PAIRS + 1):
            for bot in bots:
                bot.wire.rest.calls.clear()
            runs = [await timed_until_graded(bot, bot.seats, SECONDS) for bot in bots]
            rates.append([len(latencies) / SECONDS for latencies, _ in runs])
            costs.append([cpu / len(latencies) * 1000 for latencies, cpu in runs])
        report("Taps a second at 64 tables", rates)
        report("Processor ms a tap", costs)
        for look, bot, (latencies, _) in zip(LOOKS, bots, runs, strict=False):
            print(f"Requests a tap, {look}: {len(bot.wire.rest.calls) / len(latencies):.4f}")
        print(f"The largest picture: {max(bots[1].wire.rest.pictures) / 1000:.0f} kB")


async def latency():
    async with every_look(1) as bots:
        runs = [[await bot.play(bot.seats, 1, 0.005) for bot in bots] for _ in range(4 * PAIRS + 1)]
        for name, percentile in (("median", 49), ("99th percentile", 98)):
            rows = [[quantiles(times, n=100)[percentile] * 1000 for times in run] for run in runs]
            report(f"Answer at one table, {name} ms", rows)
        print(f"The disk alone, median ms for one durable commit: {commit_time(bots[0].wire.folder):.2f}")


def commit_time(folder):
    """Return the median milliseconds that a durable commit takes in this folder."""
    with closing(sqlite3.connect(folder / "floor.db", isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")
        times = []
        for _ in range(1500):
            time.sleep(0.002)
            started = time.perf_counter()
            connection.execute("INSERT INTO t VALUES (1)")
            times.append(time.perf_counter() - started)
    return median(times) * 1000


async def burst():
    async with bench(500) as ours:
        ours.wire.rest.latency = 0.1
        slowest = []
        for _ in range(10):
            slowest.append(max(await asyncio.gather(*(ours.click(*seat) for seat in ours.seats))))
            await ours.wire.settle(1)
        print(f"500 clicks at once with 100 ms of latency, the slowest of 10 bursts: {max(slowest):.2f} s")


async def crowd():
    async with bench(5000) as ours:
        for start in range(0, 5000, 100):
            await asyncio.gather(*(ours.click(*seat) for seat in ours.seats[start : start + 100]))
        print(f"5,000 open tables, each just played: {ours.megabytes('VmHWM'):.0f} MB at the peak")
        await ours.wire.kill()
        ours.wire.rest.calls.clear()
        started = time.perf_counter()
        await ours.wire.restart()
        await ours.click(*ours.seats[-1])
        print(f"First answer after a restart: {time.perf_counter() - started:.1f} s")
        await asyncio.sleep(20)
        times = [call.at for call in ours.wire.rest.calls if not call.path.startswith(("interactions", "webhooks"))]
        busiest = max(bisect(times, at + 1) - index for index, at in enumerate(times))
        print(f"Requests in the busiest second of repainting: {busiest}, of 50 allowed")


async def endurance():
    async with bench(64) as ours:
        memory = []
        for _ in range(8):
            await ours.play(ours.seats, clicks=25_000)
            memory.append(f"{ours.megabytes():.0f}")
        print("MB after each 25,000 of 200,000 clicks:", ", ".join(memory))
        await timed_until_graded(ours, [], 0)
        with closing(sqlite3.connect(ours.wire.database)) as connection:
            sql = (
                "SELECT page_count * page_size, (SELECT count(*) FROM rounds) FROM pragma_page_count, pragma_page_size"
            )
            size, rounds = connection.execute(sql).fetchone()
        print(f"Bytes stored for a round of one seat, over {rounds:,}: {size / rounds:.0f}")


async def history():
    def with_past(weeks):
        return lambda path: fill(path, GUILD, 1000, weeks, time.time(), 50_000)

    async with bench(1, prepare=with_past(10)) as long, bench(1, prepare=with_past(1)) as short:
        # Both bots grade in the background, so the turns can be short, and the machine's drift falls on both alike.
        runs = [[median(await bot.play(bot.seats, 1, 0.005)) * 1000 for bot in (long, short)] for _ in range(45)]
        print("Median ms with 500,000 rounds stored and with 50,000:", ratio(runs[5:]))


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (throughput, latency, burst, crowd, endurance, history)}
    for name in sys.argv[1:] or measures:
        asyncio.run(measures[name]())
