"""This check flips single bits in stored tables. Run it with `python -m tests.store.rounds.flips [FLIPS]`.

Each damaged table must be set aside, whichever bit was flipped, and the sound tables must play to their end.
"""

import asyncio
import logging
import random
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.rendering import render
from bot.chat.play.messages.table.message import table_message
from bot.engine.refusal import Refused
from bot.engine.table import commands as c
from bot.engine.table.state import Stage
from bot.language.phrases import ENGLISH
from bot.preferences import Look
from bot.store.db import files
from bot.store.db.database import Database
from tests.store.games import tables_on

SAMPLE = Path(__file__).parents[2] / "samples/format-1.db"


def store_flipped(path, flips, rng):
    """Make a database of this many tables from the sample's, with one bit flipped in nine of every ten."""
    with closing(sqlite3.connect(f"file:{SAMPLE}?immutable=1", uri=True)) as sample:
        sound = [snapshot for (snapshot,) in sample.execute("SELECT CAST(snapshot AS BLOB) FROM tables")]
    files.prepare(path)
    sql = """INSERT INTO tables (guild, channel, snapshot_version, snapshot, checksum)
        VALUES (?1, ?1, 1, CAST(?2 AS TEXT), ?3)"""
    with closing(sqlite3.connect(path)) as connection, connection:
        for number in range(1, flips + 1):
            snapshot = rng.choice(sound)
            position = rng.randrange(len(snapshot))
            bit = 1 << rng.randrange(8)
            stored = bytearray(snapshot)
            if number % 10:
                stored[position] ^= bit
            connection.execute(sql, (number, stored, crc32(snapshot)))


async def play_out(tables, location):
    """Make one move at a table if anyone is asked for one, draw the table, and then end its game."""
    with suppress(Refused):
        for seat in tables.registry.view(location).asked[:1]:
            move = next(iter(tables.registry.view(location, seat.id).seat(seat.id).offers))
            await tables.request(location, c.Play(c.Actor(seat.id, seat.name), move))
    if view := tables.registry.view(location):
        await render(table_message(view, Look.FELT, CardEmojis()), ENGLISH)
    with suppress(Refused):
        await tables.apply_event(location, c.Abandon())


async def run(flips, seed=1):
    """Load and play a database of damaged tables, and count how many came to each end."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "holecard.db")
        store_flipped(path, flips, random.Random(seed))
        db = await Database.open(path)
        try:
            tables = tables_on(db)
            locations = await tables.load()
            for location in locations:
                if tables.registry.stage(location):
                    await play_out(tables, location)
            await tables.stop()
            aside = {channel for (channel,) in await db.read("SELECT channel FROM unreadable_tables")}
        finally:
            await db.close()
    tally = Counter()
    for location in locations:
        if location.channel in aside:
            tally["set aside"] += 1
        elif tables.registry.stage(location) is Stage.OVER:
            tally["played to its end"] += 1
        else:
            tally["stuck"] += 1
    return tally


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    flips = int(sys.argv[1]) if sys.argv[1:] else 5000
    tally = asyncio.run(run(flips))
    print(tally)
    sys.exit(bool(tally["stuck"]))
