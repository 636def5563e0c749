"""Backing the database up, putting a backup back, and forgetting someone so that no backup brings them back."""

import asyncio
import os
import sqlite3
import time
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from bot import config
from bot.cli.records import reading_the_database
from bot.engine.refusal import Refused
from bot.language.phrases import plural
from bot.sessions import safekeeping
from bot.store import restoring
from bot.store.db import backups, files
from bot.store.db.database import Database
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.people import erasure, lasting
from bot.store.people.lasting import Kind, Record

_PATIENCE_SECONDS = 90
"""A bot that has no connection looks at least once a minute."""


def backup(arguments: Namespace) -> int:
    target = Path(arguments.file).expanduser()
    if target.is_dir() or arguments.file.endswith(("/", os.sep)):
        target /= f"holecard-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    backups.make(files.at_rest(config.load().database), target)
    print(f"The database is backed up in {target}.")
    return 0


def restore(arguments: Namespace) -> int:
    settings, file = config.load(), arguments.file.expanduser()
    _refuse_another_users(settings.database)
    with files.claimed(settings.database):
        restoring.check(file, settings.database)
        if not files.is_missing(settings.database):
            with suppress(Refused, sqlite3.DatabaseError):  # If it can be read, it may hold records that no file does.
                _recover(settings)
        kept = restoring.put_in_place(file, settings.database, time.time())
        folders = (file.parent, *backups.folders(settings.database, settings.backups))
        lists = [lasting.file_in(folder, settings.database) for folder in folders]
        listed = any(map(os.path.exists, lists))
        _recover(settings, also=[file.parent])
    print(f"{settings.database} is restored, and rounds in play are called off.")
    if listed:
        print("Erasures, breaks and removals still hold.")
    else:
        print(
            "No list was found of the erasures, breaks and removals since this backup. "
            f"If the old backups' folder has {lists[0].name}, put that beside this backup and restore again."
        )
    if kept:
        print(f"What it held before is kept in {kept}, until {backups.KEPT} daily backups have been made.")
    print("The file is sound. `holecard audit` checks its rounds and totals too.")
    return 0


def forget(arguments: Namespace) -> int:
    settings, user = config.load(), arguments.user
    _refuse_another_users(settings.database)
    if files.is_missing(settings.database):
        raise Refused(f"There is no database at {settings.database}: check the path, or run the bot first.")
    _recover_unless_running(settings)
    with reading_the_database() as connection:
        servers = {guild for guild, one in erasure.people_in(connection.execute(erasure.ALL_STORED)) if one == user}
    record = Record(Kind.FORGOTTEN, EVERY_SERVER, id_hash(EVERY_SERVER, user), time.time())
    safekeeping.write(settings.database, settings.backups, [record])
    if record not in lasting.read(lasting.file_beside(settings.database)):
        raise files.unwritable(settings.database, "its folder takes no file")
    _wait_until_in_force(settings, record)
    if servers:
        where = plural("{count} server", "{count} servers", len(servers))
        print(f"User {user} is forgotten in {where}, and no backup brings them back.")
    else:
        print(f"No server stores anything of user {user}, and no backup will bring them in. Is that the right id?")
    return 0


def _wait_until_in_force(settings: config.Settings, record: Record) -> None:
    sql = "SELECT 1 FROM lasting WHERE (kind, guild, id_hash, at) = (?, ?, ?, ?)"
    for _ in range(_PATIENCE_SECONDS * 4):
        _recover_unless_running(settings)
        with reading_the_database() as connection:
            if connection.execute(sql, msgspec.structs.astuple(record)).fetchone():
                return
        time.sleep(0.25)
    raise Refused("The request is noted, but the running bot has not yet carried it out: restart the bot, and it will.")


def _recover_unless_running(settings: config.Settings) -> None:
    if not files.in_use_since(settings.database):
        with files.claimed(settings.database):
            _recover(settings)


def _recover(settings: config.Settings, also: Iterable[Path] = ()) -> None:
    async def recover() -> None:
        db = await Database.open(settings.database)
        try:
            await safekeeping.recover(db, settings.backups, also=also)
        finally:
            await db.close()

    files.prepare(settings.database)
    asyncio.run(recover())


def _refuse_another_users(database: Path) -> None:
    if os.name == "posix" and database.exists() and database.stat().st_uid != os.geteuid():
        raise Refused(f"{database} is another user's, and this would lock the bot out: run it as that user.")
