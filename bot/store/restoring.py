"""Putting a backup in the database's place, and making it fit to play on."""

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
"""A void since the backup may have changed the announcements of so long ago."""
_GIVE_BACK = "UPDATE days SET spent = spent - 1 WHERE guild = ? AND user = ? AND ends = ?"


def check(backup: Path, database: Path) -> None:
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
    """The caller has claimed the database. Returns where the old one is kept. This blocks."""
    incoming = files.beside(database, ".restoring")
    for suffix in ("-wal", "-shm"):  # Of a restore that was cut short.
        files.beside(incoming, suffix).unlink(missing_ok=True)
    files.copy(backup, incoming)
    files.migrate(incoming, earlier_copies.counted(database), is_copy=True)
    kept = files.beside(database, f".replaced-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S-%f}")
    # Moved, not copied, since it may be too damaged to read. Its log holds its last moves, and goes with it.
    for suffix in ("", "-wal", "-shm"):
        if files.beside(database, suffix).exists():
            files.beside(database, suffix).rename(files.beside(kept, suffix))
    incoming.rename(database)
    return kept if kept.exists() else None


@atomic
def take_up_a_copy(transaction: Transaction, now: float) -> bool:
    """If the database is a copy, say so, replace its seeds, and distrust what it remembers of Discord."""
    sql = "UPDATE this_file SET is_copy = 0, was_restored = 1, restored_at = ? WHERE is_copy"
    if not transaction.execute(sql, (now,)).rowcount:
        return False
    for guild, channel, owner, cup, *stored in transaction.execute(
        f"SELECT guild, channel, owner, cup, {snapshots.STORED} FROM tables"
    ).fetchall():
        with suppress(ValueError):  # It is set aside when the tables are loaded.
            table = snapshots.decode(*stored)
            reshuffled = flow.apply(table, Reshuffle(), Moment(now, secrets.token_hex())).table
            transaction.execute(*snapshots.saving(Location(guild, channel, owner, cup), reshuffled))
            seats = zip(table.in_play.players, table.in_play.rankings, strict=False) if table.in_play else ()
            transaction.executemany(
                _GIVE_BACK, [(guild, user, seat_ranking.day) for user, seat_ranking in seats if seat_ranking.ranked]
            )
    transaction.execute("UPDATE periods SET state = 'closed' WHERE posted_as AND ends > ?", (now - _VOIDABLE_SECONDS,))
    transaction.execute(f"UPDATE cups SET stage = 'interrupted' WHERE {cups.IS_RUNNING}")  # It may have been won since.
    # A round may have been dealt since the backup, in a server that has removed the bot.
    transaction.execute("UPDATE servers SET days_gone = 0 WHERE days_gone < ?", (DAYS_KEPT,))
    transaction.execute("UPDATE cups SET end_posted = 1")
    transaction.execute("DELETE FROM backers")
    transaction.execute("UPDATE standing_boards SET digest = ''")
    transaction.execute(
        "UPDATE servers SET role_changes_due = role_changes_due + 1 WHERE guild IN (SELECT guild FROM role_holders)"
    )
    return True


async def note_earlier_league(db: Database) -> None:
    """Note that, as after a restore, a backup may hold people whom this database does not."""
    await db.write("UPDATE this_file SET was_restored = 1")
