"""Single bits flipped in stored tables: `python -m tests.store.rounds.flips [FLIPS]`.

Each must be set aside, whatever the bit, and the sound ones beside them play to their end.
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
    with closing(sqlite3.connect(f"file:{SAMPLE}?immutable=1", uri=True)) as sample:
        sound = [snapshot for (snapshot,) in sample.execute("SELECT CAST(snapshot AS BLOB) FROM tables")]
    files.prepare(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        for number in range(1, flips + 1):
            flipped = bytearray(snapshot := rng.choice(sound))
            flipped[rng.randrange(len(flipped))] ^= (number % 10 > 0) << rng.randrange(8)
            sql = "INSERT INTO tables (guild, channel, snapshot_version, snapshot, checksum) "
            sql += "VALUES (?1, ?1, 1, CAST(?2 AS TEXT), ?3)"
            connection.execute(sql, (number, flipped, crc32(snapshot)))


async def play_out(tables, location):
    """One move, if anyone has one, and then the end."""
    with suppress(Refused):
        for seat in tables.registry.view(location).asked[:1]:
            move = next(iter(tables.registry.view(location, seat.id).seat(seat.id).offers))
            await tables.request(location, c.Play(c.Actor(seat.id, seat.name), move))
    if view := tables.registry.view(location):
        await render(table_message(view, Look.FELT, CardEmojis()), ENGLISH)
    with suppress(Refused):
        await tables.apply_event(location, c.Abandon())


async def run(flips, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        store_flipped(path := Path(folder, "holecard.db"), flips, random.Random(seed))
        db = await Database.open(path)
        try:
            tables = tables_on(db)
            locations = await tables.load()
            for location in (location for location in locations if tables.registry.stage(location)):
                await play_out(tables, location)
            await tables.stop()
            aside = {channel for (channel,) in await db.read("SELECT channel FROM unreadable_tables")}
        finally:
            await db.close()
    ends = {Stage.OVER: "played to its end"}
    return Counter(
        "set aside" if location.channel in aside else ends.get(tables.registry.stage(location), "stuck")
        for location in locations
    )


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    print(tally := asyncio.run(run(int(sys.argv[1]) if sys.argv[1:] else 5000)))
    sys.exit(bool(tally["stuck"]))
