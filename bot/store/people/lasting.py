"""This module stores the lasting records, which must outlive a restore: erasures, breaks, removals and readmissions.

The database has the records that are in force. `lasting_lists.py` keeps them in files too.
"""

from collections.abc import Iterable
from enum import StrEnum, auto

import msgspec

from bot.store.db.database import Database, Transaction
from bot.store.db.hashes import id_hash


class Kind(StrEnum):
    FORGOTTEN = auto()
    BREAK = auto()
    READMITTED = auto()
    REMOVED = auto()
    BARRED = auto()


class Record(msgspec.Struct, frozen=True, tag=True):
    kind: Kind
    guild: int
    id_hash: str
    at: float
    """This is when the thing was done, except for a break, where it is when the break ends."""


def store(transaction: Transaction, record: Record) -> None:
    """Store a record in the transaction that puts it in force, and drop the person's records that it supersedes."""
    key = record.guild, record.id_hash
    rows = transaction.execute("DELETE FROM lasting WHERE guild = ? AND id_hash = ? RETURNING *", key).fetchall()
    earlier = [_record(row) for row in rows]
    kept = still_needed([record, *earlier])
    transaction.executemany("INSERT INTO lasting VALUES (?, ?, ?, ?)", map(msgspec.structs.astuple, kept))


def store_moderation(transaction: Transaction, kind: Kind, guild: int, user: int, now: float) -> None:
    """Store an admin's removal, bar or readmission of someone.

    It is dated after every other record of that person but a break, whatever the clock says, so that it prevails.
    """
    sql = "SELECT max(?, coalesce(max(at) + 1, 0)) FROM lasting WHERE guild = ? AND id_hash = ? AND kind != 'break'"
    (at,) = transaction.execute(sql, (now, guild, id_hash(guild, user))).fetchone()
    store(transaction, Record(kind, guild, id_hash(guild, user), at))


def still_needed(records: Iterable[Record]) -> set[Record]:
    """Return the records that still matter: every erasure, and each person's longest break and last moderation."""
    erasures = set()
    latest: dict[tuple[int, str, bool], Record] = {}
    for record in sorted(records, key=lambda record: (record.at, list(Kind).index(record.kind))):
        if record.kind is Kind.FORGOTTEN:
            erasures.add(record)
        else:
            latest[record.guild, record.id_hash, record.kind is Kind.BREAK] = record
    return erasures | set(latest.values())


async def in_force(db: Database) -> set[Record]:
    """Return every record that the database has."""
    return {_record(row) for row in await db.read("SELECT kind, guild, id_hash, at FROM lasting")}


def _record(row: tuple[str, int, str, float]) -> Record:
    kind, guild, hashed, at = row
    return Record(Kind(kind), guild, hashed, at)
