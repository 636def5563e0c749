"""This module puts a backup in the database's place, and makes it fit to play on."""

import secrets
import zipfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.engine.refusal import Refused
from bot.engine.table import flow
from bot.engine.table.commands import Moment, Reshuffle
from bot.store.cups import cups
from bot.store.db import earlier_copies, files
from bot.store.db.database import Database, Transaction, atomic
from bot.store.location import Location
from bot.store.rounds import snapshots
from bot.store.servers.departures import DAYS_KEPT

_ANOTHER = "choose another backup"
_VOIDABLE_SECONDS = 21 * 24 * 3600
"""A void made since the backup may have changed the announcement of a period that ended this long ago."""
_GIVE_BACK = "UPDATE days SET spent = spent - 1 WHERE guild = ? AND user = ? AND ends = ?"


def check(backup: Path, database: Path) -> None:
    """Raise `Refused`, saying what to do, unless this backup can be put in this database's place."""
    if backup.is_dir():
        last = max(backup.glob("*.db"), default=backup / "FILE")
        raise Refused(f'{backup} is a folder: name a backup in it, as in `holecard restore "{last}"`.')
    if backup.is_file() and (zipfile.is_zipfile(backup) or backup.suffix in (".gz", ".tgz", ".7z", ".rar")):
        raise Refused(f"{backup} is a packed file: unzip it, and restore the .db file inside.")
    if not files.check(backup, _ANOTHER):
        raise Refused(f"{backup} is empty: {_ANOTHER}.")
    if database.exists() and backup.samefile(database):
        raise Refused(f"{backup} is the database itself: {_ANOTHER}.")
    if database.is_dir():
        raise Refused(f"{database} is a folder: set HOLECARD_DATABASE to a file.")


def put_in_place(backup: Path, database: Path, now: float) -> Path | None:
    """Put an up-to-date copy of a backup in the database's place, and return where the old database is kept, if any.

    The caller must have claimed the database. This function blocks.
    """
    incoming = files.beside(database, ".restoring")
    for suffix in ("-wal", "-shm"):  # A restore that was cut short may have left these files.
        files.beside(incoming, suffix).unlink(missing_ok=True)
    files.copy(backup, incoming)
    files.migrate(incoming, earlier_copies.counted(database), is_copy=True)
    kept = files.beside(database, f".replaced-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S-%f}")
    # The old database is moved, since it may be too damaged to copy. Its log holds its last moves, and goes with it.
    for suffix in ("", "-wal", "-shm"):
        if files.beside(database, suffix).exists():
            files.beside(database, suffix).rename(files.beside(kept, suffix))
    incoming.rename(database)
    return kept if kept.exists() else None


@atomic
def take_up_a_copy(transaction: Transaction, now: float) -> bool:
    """Make the database fit to play on if it is a copy, such as a restored backup, and return whether it was."""
    sql = "UPDATE this_file SET is_copy = 0, was_restored = 1, restored_at = ? WHERE is_copy"
    if not transaction.execute(sql, (now,)).rowcount:
        return False
    _reshuffle_tables(transaction, now)
    _distrust_what_may_have_changed(transaction, now)
    return True


def _reshuffle_tables(transaction: Transaction, now: float) -> None:
    """Give each open table a new seed, since the old seed may have been revealed after the copy was made.

    A round that was in play is called off, so the ranked rounds that it took are given back.
    """
    rows = transaction.execute(f"SELECT guild, channel, owner, cup, {snapshots.STORED} FROM tables").fetchall()
    for guild, channel, owner, cup, *stored in rows:
        with suppress(ValueError):  # A table that cannot be read is set aside when the tables are loaded.
            table = snapshots.decode(*stored)
            reshuffled = flow.apply(table, Reshuffle(), Moment(now, secrets.token_hex())).table
            transaction.execute(*snapshots.saving(Location(guild, channel, owner, cup), reshuffled))
            if table.in_play:
                for user, ranking in zip(table.in_play.players, table.in_play.rankings, strict=False):
                    if ranking.ranked:
                        transaction.execute(_GIVE_BACK, (guild, user, ranking.day))


def _distrust_what_may_have_changed(transaction: Transaction, now: float) -> None:
    """Give up, or make due again, all that may have moved on in Discord since the copy was made."""
    # A recent announcement may have been changed, so it is brought up to date.
    transaction.execute("UPDATE periods SET state = 'closed' WHERE posted_as AND ends > ?", (now - _VOIDABLE_SECONDS,))
    # A running cup may have been won, and the end of any cup may have been posted.
    transaction.execute(f"UPDATE cups SET stage = 'interrupted' WHERE {cups.IS_RUNNING}")
    transaction.execute("UPDATE cups SET end_posted = 1")
    transaction.execute("DELETE FROM backers")
    # A round may have been dealt in a server that has removed the bot, so the count of days to its deletion restarts.
    transaction.execute("UPDATE servers SET days_gone = 0 WHERE days_gone < ?", (DAYS_KEPT,))
    # A standing board may show something else, and the champion's role may be on someone else.
    transaction.execute("UPDATE standing_boards SET digest = ''")
    transaction.execute(
        "UPDATE servers SET role_changes_due = role_changes_due + 1 WHERE guild IN (SELECT guild FROM role_holders)"
    )


async def note_earlier_league(db: Database) -> None:
    """Note that an earlier league's backups may hold people whom this database does not, as after a restore."""
    await db.write("UPDATE this_file SET was_restored = 1")
