"""What must outlive a restore: who was forgotten, and who is on a break or removed.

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
    """For a break, when it ends."""


def store(transaction: Transaction, record: Record) -> None:
    """In the transaction that puts it in force."""
    key = record.guild, record.id_hash
    rows = transaction.execute("DELETE FROM lasting WHERE guild = ? AND id_hash = ? RETURNING *", key).fetchall()
    kept = still_needed([record, *(Record(Kind(kind), *rest) for kind, *rest in rows)])
    transaction.executemany("INSERT INTO lasting VALUES (?, ?, ?, ?)", map(msgspec.structs.astuple, kept))


def store_moderation(transaction: Transaction, kind: Kind, guild: int, user: int, now: float) -> None:
    """An admin's, which comes after their last whatever the clock says."""
    sql = "SELECT max(?, coalesce(max(at) + 1, 0)) FROM lasting WHERE guild = ? AND id_hash = ? AND kind != 'break'"
    (at,) = transaction.execute(sql, (now, guild, id_hash(guild, user))).fetchone()
    store(transaction, Record(kind, guild, id_hash(guild, user), at))


def still_needed(records: Iterable[Record]) -> set[Record]:
    """Keep every erasure, and of each person the longest break and the last removal or readmission."""
    erasures = set()
    latest: dict[tuple[int, str, bool], Record] = {}
    for record in sorted(records, key=lambda record: (record.at, list(Kind).index(record.kind))):
        if record.kind is Kind.FORGOTTEN:
            erasures.add(record)
        else:
            latest[record.guild, record.id_hash, record.kind is Kind.BREAK] = record
    return erasures | set(latest.values())


async def in_force(db: Database) -> set[Record]:
    return {Record(Kind(kind), *rest) for kind, *rest in await db.read("SELECT kind, guild, id_hash, at FROM lasting")}
