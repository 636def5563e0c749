"""Every released format opens whole, and its tables play on. A sample is never changed or made again."""

import json
import math
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.engine.table.state import Stage
from bot.league.calendar import Calendar
from bot.sessions.advisor import Advisor
from bot.sessions.practice import Practice
from bot.store import audit
from bot.store.db import files
from bot.store.db.database import Database
from bot.store.league import results
from bot.store.people import exclusions, preferences
from bot.store.rounds import records
from bot.store.servers import servers
from tests.samples.make import GUILD, OWN, PREFERRED, PUPIL, START, TABLES, WEEK, play_until
from tests.store.games import tables_on


@pytest.mark.parametrize("sample", sorted(Path(__file__).parent.glob("format-*.db")), ids=lambda path: path.stem)
async def test_a_released_database_opens_and_plays_on(sample, tmp_path):
    files.prepare(path := shutil.copyfile(sample, tmp_path / "holecard.db"))
    db = await Database.open(path)
    try:
        ((stored,),) = await db.read("SELECT count(*) FROM rounds")
        tables = tables_on(db, lambda: START + 2 * WEEK)
        saved = await tables.load()
        assert all(tables.registry.view(place).asked for place in saved)
        assert {place.channel: tables.registry.view(place).terms for place in saved if not place.owner} == TABLES
        for place in saved:
            await play_until(tables, place, random.Random(1), lambda view: view.stage is Stage.BETWEEN)
        await tables.stop()
        await Advisor(db, tables).catch_up()
        assert await results.titles(db, GUILD)
        assert servers.settings(db, GUILD).calendar == Calendar("Europe/London", 4, 18)
    finally:
        await db.close()
    with files.reading(path) as connection:
        assert list(audit.faults(connection)) == []
        rounds = [record.exported() for record in records.every_round(connection)]
    assert len(rounds) == stored + len(saved)
    for now, line in zip(rounds[:stored:10], sample.with_suffix(".jsonl").read_text().splitlines(), strict=True):
        assert json.loads(line).items() <= now.items()


async def test_a_migration_keeps_every_total_title_and_message_and_breaks_no_reference(tmp_path):
    def contents(path):
        kept = (
            "SELECT * FROM standings",
            "SELECT * FROM champions",
            "SELECT * FROM ledger",
            "SELECT guild, channel, message, nudge, snapshot FROM tables",
        )
        with closing(sqlite3.connect(path)) as connection:
            return [sorted(connection.execute(sql), key=str) for sql in (*kept, "PRAGMA foreign_key_check")]

    before = contents(path := shutil.copyfile(Path(__file__).with_name("format-1.db"), tmp_path / "holecard.db"))
    files.prepare(path)
    assert contents(path) == before
    assert list(map(bool, before)) == [True, True, True, True, False]


async def test_format_2_keeps_own_tables_preferences_drills_and_bars(tmp_path):
    files.prepare(path := shutil.copyfile(Path(__file__).with_name("format-2.db"), tmp_path / "holecard.db"))
    db = await Database.open(path)
    try:
        tables = tables_on(db, lambda: START + 2 * WEEK)
        assert OWN in await tables.load()
        await tables.stop()
        assert preferences.of(db, GUILD, 101) == PREFERRED
        assert (await Practice(db, lambda: START).begin(PUPIL, TABLES[1].rules)).answers == ("stand",)
        assert [exclusions.until(db, GUILD, user) for user in (105, 106)] == [START + 3 * WEEK, math.inf]
    finally:
        await db.close()
