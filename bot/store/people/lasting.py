"""What must outlive a restore: who was forgotten, who is on a break or removed, and who has the champion's role.

The database lists the records that it has in force. Files beside it and among the backups list them all, so one that
is only in a file has yet to be carried out. Only a role's holder goes by their id, as Discord cannot list them.
"""

import logging
from collections.abc import Iterable
from enum import StrEnum, auto
from pathlib import Path

import msgspec

from bot.store.db import files
from bot.store.db.database import Database, Transaction
from bot.store.db.hashes import id_hash
from bot.store.league.role_holders import RoleHolder

log = logging.getLogger(__name__)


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


Line = Record | RoleHolder


def store(transaction: Transaction, record: Record) -> None:
    """In the transaction that puts it in force."""
    key = record.guild, record.id_hash
    rows = transaction.execute("DELETE FROM lasting WHERE guild = ? AND id_hash = ? RETURNING *", key).fetchall()
    kept = current([record, *(Record(Kind(kind), *rest) for kind, *rest in rows)])
    transaction.executemany("INSERT INTO lasting VALUES (?, ?, ?, ?)", map(msgspec.structs.astuple, kept))


def store_moderation(transaction: Transaction, kind: Kind, guild: int, user: int, now: float) -> None:
    """An admin's, which comes after their last whatever the clock says."""
    sql = "SELECT max(?, coalesce(max(at) + 1, 0)) FROM lasting WHERE guild = ? AND id_hash = ? AND kind != 'break'"
    (at,) = transaction.execute(sql, (now, guild, id_hash(guild, user))).fetchone()
    store(transaction, Record(kind, guild, id_hash(guild, user), at))


def current(records: Iterable[Record]) -> set[Record]:
    """Every erasure, each person's last removal or readmission, and their longest break unless erased since."""
    erasures = set()
    latest: dict[tuple[int, str, bool], Record] = {}
    for record in sorted(records, key=lambda record: (record.at, list(Kind).index(record.kind))):
        if record.kind is Kind.FORGOTTEN:
            erasures.add(record)
            latest.pop((record.guild, record.id_hash, True), None)
        else:
            latest[record.guild, record.id_hash, record.kind is Kind.BREAK] = record
    return erasures | set(latest.values())


async def in_force(db: Database) -> set[Record]:
    return {Record(Kind(kind), *rest) for kind, *rest in await db.read("SELECT kind, guild, id_hash, at FROM lasting")}


def file_beside(database: Path) -> Path:
    return files.beside(database, ".lasting")


def file_in(folder: Path, database: Path) -> Path:
    """Among backups, which may be of several leagues. This blocks."""
    return folder / f"holecard-lasting-{files.league_of(database)}.jsonl"


def read(file: Path) -> set[Line]:
    """A damaged line costs only itself."""
    lines: set[Line] = set()
    for text in filter(bytes.strip, file.read_bytes().splitlines() if file.exists() else ()):
        try:
            lines.add(msgspec.json.decode(text, type=Line))
        except ValueError:
            log.warning("A line of %s is damaged, and is passed over", file)
    return lines


def add(file: Path, records: Iterable[Record], holders: Iterable[RoleHolder] | None = None) -> None:
    """Any `holders` take the place of the file's. It changes whole or not at all."""
    before = read(file)
    after = {
        *current([*records, *(line for line in before if isinstance(line, Record))]),
        *((line for line in before if isinstance(line, RoleHolder)) if holders is None else holders),
    }
    if after != before or not file.exists():
        files.write_whole(file, b"".join(sorted(msgspec.json.encode(line) + b"\n" for line in after)))
