import asyncio
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import pytest

from bot.preferences import Preferences
from bot.store.db import database, files
from bot.store.db.database import Database, Unsaved
from bot.store.people import preferences
from bot.store.rounds import records
from tests.chat.club import BLACKJACK, SIXTEEN
from tests.store.games import ANN, BO, HERE, stand_alone, tables_on


async def test_nothing_stays_open_after_closing(db_path, stack):
    stack(BLACKJACK)
    db = await Database.open(db_path)
    tables = tables_on(db)
    await stand_alone(tables)
    await tables.stop()
    await db.close()
    assert not Path(f"{db_path}-wal").exists()  # SQLite deletes it with its last connection.


async def test_anothers_lock_is_waited_for_once_however_many_moves_are_waiting(db_path, stack, monkeypatch, caplog):
    monkeypatch.setattr(database, "LOCK_PATIENCE_SECONDS", 0.05)
    stack(SIXTEEN, SIXTEEN)
    db = await Database.open(db_path)
    tables = tables_on(db)
    await stand_alone(tables)
    tried = []
    db._writer.set_trace_callback(tried.append)
    with closing(sqlite3.connect(db_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        moves = (
            stand_alone(tables, ANN),
            stand_alone(tables, BO, HERE._replace(channel=2)),
            db.write("DELETE FROM days"),
        )
        errors = await asyncio.gather(*moves, return_exceptions=True)
        assert [type(error) for error in errors] == [Unsaved] * 3
    assert len(tried) == 1
    caplog.clear()
    await tables.stop()
    await db.close()


async def test_long_reads_do_not_hold_up_a_deal(db, stack):
    stack(BLACKJACK)
    release = threading.Event()
    for reader in db._readers:
        await reader.create_function("long", 0, lambda: release.wait(30))
    reads = [asyncio.create_task(db.read("SELECT long()")) for _ in range(5)]
    await asyncio.sleep(0)
    tables = tables_on(db)
    await stand_alone(tables)
    assert [read for read in reads if read.done()] == []
    release.set()
    await asyncio.gather(*reads, tables.stop())


async def test_the_log_shrinks_after_a_long_reader(db, db_path):
    async def write(megabytes):
        await db.write("REPLACE INTO synced_commands VALUES (1, hex(randomblob(?)))", (megabytes * 500_000,))

    with files.reading(db_path):
        for _ in range(4):
            await write(3)
    assert Path(f"{db_path}-wal").stat().st_size > 12_000_000
    for _ in range(3):
        await write(0)
    assert Path(f"{db_path}-wal").stat().st_size <= 8_000_000


@pytest.mark.parametrize("rounds", [0, 3])
async def test_an_export_that_waits_holds_no_snapshot(db, db_path, stack, rounds):
    stack(*[BLACKJACK] * 4)
    tables = tables_on(db)
    for _ in range(rounds):
        await stand_alone(tables)
    with files.reading(db_path) as connection:
        connection.rollback()
        exporting = records.every_round(connection)
        first = list(islice(exporting, 1))
        await stand_alone(tables)
        await db.checkpoint()
        assert Path(f"{db_path}-wal").stat().st_size == 0
        assert len([*first, *exporting]) == rounds
    await tables.stop()


async def test_a_statement_that_fails_is_not_blamed_on_the_disk_and_fails_no_other(db):
    writes = db.write("INSERT INTO servers (guild) VALUES (json('{'))"), db.write("DELETE FROM days")
    bad, good = await asyncio.gather(*writes, return_exceptions=True)
    assert type(bad) is sqlite3.OperationalError
    assert good == 0


async def test_a_transaction_that_fails_halfway_leaves_nothing(db):
    def work(transaction):
        transaction.execute("INSERT INTO servers (guild) VALUES (1)")
        raise LookupError

    with pytest.raises(LookupError):
        await db.transact(work)
    await db.write("INSERT INTO servers (guild) VALUES (2)")
    assert await db.read("SELECT guild FROM servers") == [(2,)]


async def test_two_changes_of_preferences_at_once_are_both_kept(db):
    edits = partial(replace, coach=True), partial(replace, language="de")
    await asyncio.gather(*(preferences.change(db, 1, 2, edit) for edit in edits))
    assert preferences.of(db, 1, 2) == Preferences(coach=True, language="de")


async def test_a_write_that_outlives_its_caller_is_not_hidden_by_what_was_remembered(db):
    begun = threading.Event()
    go_on = threading.Event()

    def slowly(chosen):
        begun.set()
        go_on.wait(30)
        return replace(chosen, coach=True)

    change = asyncio.create_task(preferences.change(db, 1, 2, slowly))
    await asyncio.to_thread(begun.wait, 30)
    change.cancel()
    go_on.set()
    await db.finish()
    assert preferences.of(db, 1, 2).coach


async def test_a_commit_is_flushed_to_the_drive_on_a_mac_too(db):
    sql = "SELECT * FROM pragma_fullfsync, pragma_synchronous"
    fullfsync, synchronous = await db.transact(lambda writer: writer.execute(sql).fetchone())
    assert fullfsync == 1
    assert synchronous == 2  # This is FULL.
