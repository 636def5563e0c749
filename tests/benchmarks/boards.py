"""How long a leaderboard takes in a server of 100,000 players: `python -m tests.benchmarks.boards`."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from bot.chat.kit.rendering import render
from bot.chat.league import periods
from bot.chat.league.messages.board import board_message
from bot.store.db import files
from bot.store.db.database import Database
from bot.store.league import boards
from bot.store.league.boards import Board
from tests.benchmarks.history import fill

PLAYERS, GUILD, REPEATS = 100_000, 1, 40


async def time_a_board(db, period, page, user):
    started = time.perf_counter()
    board = Board(GUILD, await periods.resolve(db, GUILD, period, time.time()))
    await render(board_message(await boards.page(db, board, page, user), time.time()))
    return (time.perf_counter() - started) * 1000


async def main(folder):
    databases = {}
    for weeks in (1, 10):
        files.prepare(path := folder / f"{weeks}.db")
        fill(path, GUILD, PLAYERS, weeks, time.time(), PLAYERS)
        databases[weeks] = await Database.open(path)
    print("The whole message, for the player in last place, whose rank is the dearest to count. Median ms:")
    for period, page in (("this week", 0), ("all time", 0), ("this week", 9_980)):
        times = {weeks: [] for weeks in databases}
        for weeks, db in [*databases.items()] * REPEATS:
            sql = """SELECT user FROM standings JOIN players ON id = player
                WHERE standings.guild = ? AND week = ? AND board = 'main' AND NOT hidden ORDER BY net LIMIT 1"""
            ((last,),) = await db.read(sql, (GUILD, weeks if period == "this week" else 0))
            times[weeks].append(await time_a_board(db, period, page, last))
        medians = [f"{weeks * PLAYERS:,} rounds {statistics.median(taken):.1f}" for weeks, taken in times.items()]
        print(f"  {period}, page {page + 1}: {', '.join(medians)}")
    for db in databases.values():
        await db.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(main(Path(home)))
