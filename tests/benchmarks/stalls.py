"""Measure the longest wait at one server's table during another server's heavy work.

python -m tests.benchmarks.stalls [ROUNDS]
"""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing, suppress

from tests.benchmarks.history import fill
from tests.benchmarks.load import Bench
from tests.rig.wire import ADMIN, HOLECARD, Wire

BIG = 7
WEEKS = 10
PLAYERS = 100_000


def stored(wire, sql, *parameters):
    with closing(sqlite3.connect(wire.database, timeout=30)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


async def watch(bench, title, work):
    """Tap, and now and then type /deal, until the work is done."""
    wire = bench.wire
    user = bench.wire.user("Ann")
    waits = []
    started = time.perf_counter()
    working = asyncio.ensure_future(work)
    while not working.done():
        dealt = await wire.slash(user, wire.channels[0], "deal", alone=True)
        waits += [dealt.latency, *[await bench.click(user, dealt.message) for _ in range(4)]]
        await asyncio.sleep(0.02)
    await working
    seconds = time.perf_counter() - started
    peak = bench.megabytes("VmHWM")
    print(
        f"{title}: {max(waits) * 1000:.0f} ms at most, of {len(waits):,} in {seconds:.0f} s; {peak:.0f} MB", flush=True
    )


async def patiently(condition):
    while not await asyncio.to_thread(condition):  # noqa: ASYNC110
        await asyncio.sleep(0.25)


async def a_months_end(wire, admin):
    """End the open periods. Only the last-placed player has the rounds to win, so all others are looked at first."""
    sql = """UPDATE standings SET net = 1, rounds = 50 WHERE player = 1
        AND period IN (SELECT id FROM periods WHERE guild = ? AND state = 'open')"""
    await asyncio.to_thread(stored, wire, sql, BIG)
    sql = "UPDATE periods SET ends = ? WHERE guild = ? AND state = 'open'"
    await asyncio.to_thread(stored, wire, sql, int(time.time()) - 1, BIG)
    await wire.slash(admin, wire.channels[1], "settings champion", off=True)  # This prompts the league's upkeep.
    await wire.until(lambda: len(wire.messages(wire.channels[1])) == 2, 120)


async def exports(wire, admin):
    reply = await wire.slash(admin, wire.channels[1], "settings export", period="all time")
    await wire.until(lambda: reply.message.text, 120)
    devnull = asyncio.subprocess.DEVNULL
    export = await asyncio.create_subprocess_exec(*HOLECARD, "export", env=wire.environment(), stdout=devnull)
    with suppress(TimeoutError):
        await asyncio.wait_for(export.wait(), 10)
    with suppress(ProcessLookupError):
        export.kill()
    await export.wait()


async def stream(wire, member):
    replies = []
    for command in ["stats", "strategy"] * 50:
        replies.append(await wire.slash(member, wire.channels[1], command))
    await wire.until(lambda: all(reply.message.text for reply in replies), 120)


async def main(rounds=1_000_000):
    async with Wire(channels=2) as wire:
        wire.servers[wire.channels[1]] = BIG
        bench = Bench(wire)
        member = wire.user("Keen", ADMIN)
        fill(wire.database, BIG, PLAYERS, WEEKS, time.time() - 2 * 3600, rounds // WEEKS)
        stored(wire, "UPDATE players SET user = ? WHERE id = 1", member)
        stored(wire, "UPDATE seats SET player = 1 WHERE round % 20 = 0")
        stored(wire, "UPDATE rounds SET channel = ?, in_public = 1 WHERE week = ?", wire.channels[1], WEEKS)
        stored(wire, "UPDATE periods SET ends = ? WHERE state = 'open'", int(time.time()) + 3600)
        await wire.start(patience=120)
        await watch(bench, "A backup", patiently(lambda: list(wire.folder.glob("*.backups/*.db"))))
        await watch(bench, "The end of a day, a week and a month", a_months_end(wire, member))
        await watch(bench, "Exports, in Discord and on the command line", exports(wire, member))
        await watch(bench, "One member's stream of /stats and /strategy", stream(wire, member))
        await wire.kill()
        del wire.servers[wire.channels[1]]
        stored(wire, "UPDATE servers SET days_gone = 30 WHERE guild = ?", BIG)
        await wire.start(patience=120)
        first = await wire.slash(wire.user("Bo"), wire.channels[0], "deal", alone=True)
        print(f"The first /deal after a start: {first.latency * 1000:.0f} ms", flush=True)
        await watch(
            bench, "A deletion", patiently(lambda: not stored(wire, "SELECT 1 FROM servers WHERE guild = ?", BIG))
        )
        assert "Traceback" not in wire.output(), wire.output()


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
