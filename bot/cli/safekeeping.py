"""This module carries out `holecard backup`, `holecard restore` and `holecard forget`.

Erasures, breaks and removals are lasting records. They are also listed in files outside the database, so that
restoring a backup does not undo them.
"""

import asyncio
import os
import sqlite3
import time
from argparse import Namespace
from collections.abc import Collection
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
from bot.store.db import backups, expiry, files, time_limits
from bot.store.db.database import Database
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.people import erasure, lasting_lists
from bot.store.people.lasting import Kind, Record
from bot.store.people.lasting_lists import Line

_PATIENCE_SECONDS = 90
"""A running bot is given this long to carry out a record. With no connection, it still looks once a minute."""
_POLLS_A_SECOND = 4


def backup(arguments: Namespace) -> int:
    """Copy the database to a file, or into a folder under a name that has the date and time."""
    target = Path(arguments.file).expanduser()
    if target.is_dir() or arguments.file.endswith(("/", os.sep)):
        target /= f"holecard-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    database = files.prepare_for_reading(config.load().database)
    backups.make(database, target)
    print(f"The database is backed up in {target}.")
    return 0


def restore(arguments: Namespace) -> int:
    """Put a backup in the database's place, and carry out the lasting records that the backup lacks."""
    settings = config.load()
    file = arguments.file.expanduser()
    _refuse_another_users(settings.database)
    with files.claimed(settings.database):
        restoring.check(file, settings.database)
        listed = _listed_beside(file)
        if not files.is_missing(settings.database):
            # If the old database can be read, it may hold records that no list does. Recovering it lists them.
            with suppress(Refused, sqlite3.DatabaseError):
                _recover(settings)
        kept = restoring.put_in_place(file, settings.database, time.time())
        carried_out = _recover(settings, also=listed)
    print(f"{settings.database} is restored, and rounds in play are called off.")
    if carried_out:
        print(f"Erasures, breaks and removals still hold: the lists had {carried_out} that this backup lacked.")
    else:
        name = lasting_lists.among_backups(file.parent, settings.database).name
        print(
            "No list was found that has an erasure, break or removal since this backup. "
            f"If there were any, put {name} from the old backups' folder beside this backup, and restore again."
        )
    if kept:
        print(f"What it held before is kept in {kept}, until {expiry.KEPT} daily backups have been made.")
    print("The file is sound. `holecard audit` checks its rounds and totals too.")
    return 0


def _listed_beside(backup: Path) -> set[Line]:
    """Read the lists of lasting records in a backup's folder, and refuse if any of them cannot be read."""
    try:
        return lasting_lists.read_among_backups(backup.parent, backup, time_limits.WAKING_SECONDS)
    except OSError as error:
        raise Refused(
            f"The list of erasures {error.filename} cannot be read ({error.strerror}), so nothing was restored: "
            "copy that list and the backup to this computer's own disk, and restore from there."
        ) from None


def forget(arguments: Namespace) -> int:
    """Erase a person from every server and conversation, in such a way that no backup brings them back."""
    settings = config.load()
    user = arguments.user
    _refuse_another_users(settings.database)
    if files.is_missing(settings.database):
        raise Refused(f"There is no database at {settings.database}: check the path, or run the bot first.")
    _recover_unless_running(settings)
    places = _places_that_store(user)
    record = Record(Kind.FORGOTTEN, EVERY_SERVER, id_hash(EVERY_SERVER, user), time.time())
    _carry_out(settings, record)
    if places:
        where = plural("{count} server or conversation", "{count} servers or conversations", len(places))
        print(f"User {user} is forgotten in {where}, and no backup brings them back.")
    else:
        print(f"The database holds nothing of user {user}, and no backup will bring them in. Is that the right id?")
    if _places_that_store(user):
        print("Their id is kept until the running bot has taken the champion's role off them.")
    print(f"Any backup of the bot's that holds them is deleted once {expiry.KEPT} newer ones are made.")
    return 0


def _places_that_store(user: int) -> set[int]:
    """Return the ids of the servers and conversations in which the database holds anything of a user."""
    with reading_the_database() as connection:
        people = erasure.people_in(connection.execute(erasure.ALL_STORED))
        return {guild for guild, stored_user in people if stored_user == user}


def _carry_out(settings: config.Settings, record: Record) -> None:
    """Leave a record in the list beside the database, and wait until it is in force.

    A running bot carries the record out. If no bot is running, this process does.
    """
    for _ in range(_PATIENCE_SECONDS * _POLLS_A_SECOND):
        _add_to_the_list(settings.database, record)  # A bot that is rewriting the list may drop the record.
        _recover_unless_running(settings)
        if _is_in_force(record):
            return
        time.sleep(1 / _POLLS_A_SECOND)
    raise Refused("The request is noted, but the running bot has not yet carried it out: restart the bot, and it will.")


def _add_to_the_list(database: Path, record: Record) -> None:
    """Add a record to the list beside the database, unless the list has it already."""
    try:
        if record not in lasting_lists.read(lasting_lists.beside(database)):
            lasting_lists.append(database, record)
    except OSError as error:
        raise files.unwritable(database, error) from None


def _is_in_force(record: Record) -> bool:
    """Tell whether the database holds a record, as it does once the record has been carried out."""
    sql = "SELECT 1 FROM lasting WHERE (kind, guild, id_hash, at) = (?, ?, ?, ?)"
    with reading_the_database() as connection:
        row = connection.execute(sql, msgspec.structs.astuple(record)).fetchone()
    return row is not None


def _recover_unless_running(settings: config.Settings) -> None:
    if not files.in_use_since(settings.database):
        with files.claimed(settings.database):
            _recover(settings)


def _recover(settings: config.Settings, also: Collection[Line] = ()) -> int:
    """Bring a claimed database up to date, carry out the lasting records that it lacks, and return their number.

    The records come from the database's own lists, and from the lines that are `also` given.
    """

    async def recover() -> int:
        db = await Database.open(settings.database)
        try:
            return await safekeeping.recover(db, settings.backups, also=also)
        finally:
            await db.close()

    files.prepare(settings.database)
    return asyncio.run(recover())


def _refuse_another_users(database: Path) -> None:
    """Refuse a database that belongs to another account on this computer."""
    if os.name == "posix" and database.exists() and database.stat().st_uid != os.geteuid():
        raise Refused(f"{database} is another user's, and this would lock the bot out: run it as that user.")
