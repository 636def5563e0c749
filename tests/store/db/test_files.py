import re
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.engine.refusal import Refused
from bot.store import restoring
from bot.store.db import backups, files, migrating
from bot.store.db.migrating import migrations

DAY = 86_400


def run(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def overwrite_pages(path):
    content = path.read_bytes()
    path.write_bytes(content[:8192] + b"\xff" * 8192 + content[16384:])


def replace_with_another_programs(path):
    path.unlink()
    run(path, "CREATE TABLE recipes (name)")


SPOILERS = {
    "damaged": overwrite_pages,
    "is no database": lambda path: path.write_text("notes" * 300),
    "newer Holecard": lambda path: run(path, "PRAGMA user_version = 99"),
    "other program": replace_with_another_programs,
}
"""Each way of spoiling a database is keyed by words that its refusal must contain."""
BACKUP_SPOILERS = {**SPOILERS, "is empty": lambda path: path.write_text(""), "There is no": lambda path: path.unlink()}


@pytest.mark.parametrize("why", SPOILERS)
def test_an_unusable_database_is_reported_and_left_untouched(db_path, why):
    SPOILERS[why](db_path)
    before = db_path.read_bytes()
    with pytest.raises(Refused, match=why):
        files.prepare(db_path)
    assert db_path.read_bytes() == before


def add_a_migration(monkeypatch, released, script):
    for module in (files, migrating):
        monkeypatch.setattr(module, "migrations", lambda: [*released, script])


def test_a_long_migration_says_how_far_it_has_come(db_path, monkeypatch):
    heard = threading.Event()
    said = []

    def say(line):
        said.append(line)
        if "step 2 of" in line:
            heard.set()

    monkeypatch.setattr(migrating, "PROGRESS_SECONDS", 0.01)
    monkeypatch.setattr(migrating, "id_hash", lambda *_: heard.wait(10))
    add_a_migration(monkeypatch, migrations(), "SELECT id_hash(1, 2);")
    files.prepare(db_path, say)
    assert re.search(r"^Upgrading the database to format .*step 2 of", "\n".join(said), re.MULTILINE)


def test_a_migration_follows_a_backup_and_is_all_or_nothing(db_path, monkeypatch):
    released = migrations()
    add_a_migration(monkeypatch, released, "CREATE TABLE a (x); INSERT INTO absent VALUES (1);")
    with pytest.raises(Refused):
        files.prepare(db_path)
    assert files.check(db_path) == len(released)
    assert run(db_path, "SELECT * FROM sqlite_schema WHERE name = 'a'") == []
    add_a_migration(monkeypatch, released, "CREATE TABLE a (x);")
    files.prepare(db_path)
    assert files.check(db_path) == len(released) + 1
    assert files.check(db_path.with_name(f"holecard.db.format-{len(released)}")) == len(released)


def test_the_last_seven_daily_backups_are_kept(db_path):
    for half_days in range(20):
        backups.make_daily(db_path, half_days * DAY / 2)
    dates = sorted(path.name[:10] for path in backups.folder(db_path).glob("*.db"))
    assert dates == [f"1970-01-{day:02}" for day in range(4, 11)]


def test_a_damaged_database_pushes_no_sound_backup_out(db_path):
    for day in range(7):
        backups.make_daily(db_path, day * DAY)
    sound = set(backups.folder(db_path).iterdir())
    overwrite_pages(db_path)
    with pytest.raises(Refused, match="damaged"):
        backups.make_daily(db_path, 7 * DAY)
    assert set(backups.folder(db_path).iterdir()) == sound


def test_a_backup_overwrites_nothing(db_path):
    with pytest.raises(Refused, match="exists already"):
        backups.make(db_path, db_path)


def test_a_restore_keeps_what_it_replaces_with_the_moves_still_in_its_log(db_path, tmp_path):
    run(db_path, "INSERT INTO servers (guild) VALUES (1)")
    backups.make(db_path, tmp_path / "copy?#.db")
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(db_path, isolation_level=None)) as bot:
        bot.execute("INSERT INTO servers (guild) VALUES (2)")
        for suffix in ("", "-wal"):
            tmp_path.joinpath(f"crashed.db{suffix}").write_bytes(tmp_path.joinpath(f"holecard.db{suffix}").read_bytes())
    kept = restoring.put_in_place(tmp_path / "copy?#.db", crashed, 0)
    assert run(crashed, "SELECT guild FROM servers") == [(1,)]
    assert run(kept, "SELECT guild FROM servers") == [(1,), (2,)]


def test_a_restore_mends_a_damaged_database(db_path, tmp_path):
    backups.make(db_path, tmp_path / "copy.db")
    db_path.write_text("ruined")
    assert restoring.put_in_place(tmp_path / "copy.db", db_path, 0).read_text() == "ruined"
    assert files.check(db_path)


@pytest.mark.parametrize("why", BACKUP_SPOILERS)
def test_a_bad_backup_is_not_restored(db_path, tmp_path, why):
    copy = tmp_path / "copy.db"
    backups.make(db_path, copy)
    BACKUP_SPOILERS[why](copy)
    before = db_path.read_bytes()
    with pytest.raises(Refused, match=why):
        restoring.check(copy, db_path)
    assert db_path.read_bytes() == before
