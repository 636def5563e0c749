"""Measure how long a leaderboard takes in a server of 100,000 players: `python -m tests.benchmarks.boards`."""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from bot.chat.kit.rendering import render
from bot.chat.league import typed_periods
from bot.chat.league.messages.board import board_message
from bot.language.phrases import ENGLISH
from bot.store.db.database import Database
from bot.store.league import boards
from bot.store.league.boards import Board
from tests.benchmarks.history import fill

PLAYERS = 100_000
GUILD = 1
REPEATS = 40


async def time_a_board(db, typed, page):
    sql = """SELECT user FROM standings JOIN players ON id = player
        WHERE standings.guild = :guild AND period = :period AND board = :board AND NOT hidden ORDER BY net LIMIT 1"""
    ((last,),) = await db.read(sql, Board(await typed_periods.resolve(db, GUILD, typed, time.time())).key())
    started = time.perf_counter()
    board = Board(await typed_periods.resolve(db, GUILD, typed, time.time()))
    await render(board_message(await boards.page(db, board, page, last), time.time()), ENGLISH)
    return (time.perf_counter() - started) * 1000


async def main(folder):
    databases = {}
    for weeks in (1, 10):
        seconds = fill(path := folder / f"{weeks}.db", GUILD, PLAYERS, weeks, time.time(), PLAYERS)
        print(f"Upgrading {weeks * PLAYERS:,} rounds from format 2, with its copy: {seconds:.0f} s")
        databases[weeks] = await Database.open(path)
    print("The whole message, for the player in last place, whose rank is the dearest to count. Median ms:")
    first_pages = [(typed, 0) for typed in ("today", "yesterday", "this week", "this month", "all time")]
    for typed, page in (*first_pages, ("this week", 9_980)):
        times = {weeks: [] for weeks in databases}
        for weeks, db in [*databases.items()] * REPEATS:
            times[weeks].append(await time_a_board(db, typed, page))
        medians = [f"{weeks * PLAYERS:,} rounds {statistics.median(taken):.1f}" for weeks, taken in times.items()]
        print(f"  {typed}, page {page + 1}: {', '.join(medians)}")
    for db in databases.values():
        await db.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(main(Path(home)))
