"""What showing a player their place adds to a settling tap, among 100,000: `python -m tests.benchmarks.place`."""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing
from statistics import median

from bot.league.settings import LARGEST_ALLOWANCE
from bot.store.db import files
from tests.benchmarks.__main__ import ratio
from tests.benchmarks.history import fill
from tests.benchmarks.load import bench
from tests.rig.rest import GUILD

PLAYERS, PAIRS, TAPS = 100_000, 40, 40
PLACELESS_BOT = """
from bot.cli.main import main
from bot.engine.table.view import LeagueNews
from bot.store import placings

def no_news(transaction, results):
    return [LeagueNews() for _ in results]

placings.news = no_news
main()
"""


def with_a_full_board(path):
    files.prepare(path)
    fill(path, GUILD, PLAYERS, 1, time.time(), PLAYERS)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE servers SET settings = json_object('rounds_a_day', ?)", (LARGEST_ALLOWANCE,))


def without_a_ladder(path):
    with_a_full_board(path)
    with closing(sqlite3.connect(path)) as connection:
        for (name,) in connection.execute("SELECT name FROM sqlite_schema WHERE name LIKE '%the_ladder'").fetchall():
            connection.execute(f"DROP TRIGGER {name}")


async def median_stand(running):
    """In milliseconds."""
    ((user, table),), times = running.seats, []
    while len(times) < TAPS:
        label = "Stand" if "Stand" in table.buttons else "Stake 1"
        reply = await running.wire.click(user, table, label)
        if label == "Stand":
            times.append(reply.latency * 1000)
        await asyncio.sleep(0.005)
    return median(times)


async def main():
    async with (
        bench(1, prepare=with_a_full_board) as placed,
        bench(1, (sys.executable, "-c", PLACELESS_BOT, "run"), without_a_ladder) as placeless,
    ):
        runs = [[await median_stand(bot) for bot in (placed, placeless)] for _ in range(PAIRS + 5)]
        assert ["Rank" in bot.seats[0][1].text for bot in (placed, placeless)] == [True, False]
        print("Median ms for a settling tap, with the place and without:", ratio(runs[5:]))


if __name__ == "__main__":
    asyncio.run(main())
