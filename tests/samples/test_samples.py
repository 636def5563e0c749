"""Every released format opens whole, and its tables play on. A sample is never changed or made again."""

import json
import random
import shutil
from pathlib import Path

import pytest

from bot.engine.table.state import Stage
from bot.sessions.coach import Coach
from bot.store import audit, files, league, records, servers
from bot.store.database import Database
from tests.samples.make import GUILD, START, TABLES, WEEK, play_until
from tests.store.games import tables_on


@pytest.mark.parametrize("format_", range(1, len(files.migrations()) + 1))
async def test_a_released_database_opens_and_plays_on(format_, tmp_path):
    sample = Path(__file__).with_name(f"format-{format_}.db")
    files.prepare(path := shutil.copyfile(sample, tmp_path / "holecard.db"))
    db = await Database.open(path)
    try:
        ((stored,),) = await db.read("SELECT count(*) FROM rounds")
        tables = tables_on(db, lambda: START + 2 * WEEK)
        saved = await tables.load()
        assert {place.channel: table.terms for place, table, _ in saved if table.in_play} == TABLES
        for place, _, _ in saved:
            await play_until(tables, place, random.Random(1), lambda view: view.stage is Stage.BETWEEN)
        await tables.stop()
        await Coach(db, tables).catch_up()
        assert await league.titles(db, GUILD)
        assert str((await servers.settings(db, GUILD)).calendar) == "Friday 18:00 Europe/London"
    finally:
        await db.close()
    with files.reading(path) as connection:
        assert list(audit.faults(connection)) == []
        rounds = [record.exported() for record in records.every_round(connection)]
    assert len(rounds) == stored + len(TABLES)
    for now, line in zip(rounds[:stored:10], sample.with_suffix(".jsonl").read_text().splitlines(), strict=True):
        assert json.loads(line).items() <= now.items()
