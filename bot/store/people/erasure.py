"""Forgetting people: finding what is stored of them, and cutting every tie between them and their rounds."""

import re
from collections.abc import Iterable, Iterator

from bot.league.calendar import Span
from bot.store.db.database import Database, Transaction, atomic
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.league import periods
from bot.store.people import lasting
from bot.store.servers import servers
from bot.store.servers.servers import PERSONAL

_BY_ID = " UNION ".join(
    f"SELECT guild, user FROM {table} WHERE {{0}}" for table in ("players", "role_holders", *PERSONAL)
)
_IN_SNAPSHOTS = " UNION ALL ".join(
    f"SELECT guild, CAST(snapshot AS BLOB) FROM {table} WHERE {{0}}" for table in ("tables", "unreadable_tables")
)
ALL_STORED = f"{_BY_ID} UNION ALL {_IN_SNAPSHOTS}".format("TRUE")
"""The rows for `people_in`."""


def people_in(rows: Iterable[tuple[int, int | bytes]]) -> Iterator[tuple[int, int]]:
    """Each server and user."""
    for guild, held in rows:
        users = map(int, re.findall(rb'"id":(\d+)', held)) if isinstance(held, bytes) else [held]
        yield from ((guild, user) for user in users)


async def is_known(db: Database, guild: int, user: int, now: float) -> bool:
    """Whether there is anything of them to delete, but for an open table. After a restore, a later backup may have."""
    sql = f"""{_BY_ID.format("guild = :guild AND user = :user")}
        UNION SELECT 1, 1 FROM this_file WHERE was_restored
        UNION SELECT 1, 1 FROM breaks WHERE guild = :guild AND id_hash = :id_hash AND ends <= :now
        UNION SELECT 1, 1 FROM sitting_out JOIN periods ON id = week WHERE guild = :guild AND id_hash = :id_hash
        UNION SELECT 1, 1 FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)"""
    return bool(await db.read(sql, {"guild": guild, "user": user, "id_hash": id_hash(guild, user), "now": now}))


async def servers_of(db: Database, user: int) -> set[int]:
    """Those that store something under this person's id."""
    in_snapshots = f"SELECT guild, 0 FROM ({_IN_SNAPSHOTS.format('instr(snapshot, :user)')})"
    rows = await db.read(f"{_BY_ID.format('user = :user')} UNION {in_snapshots}", {"user": user})
    return {guild for guild, _ in rows}


@atomic
def note_everywhere(transaction: Transaction, user: int, asked_at: float) -> None:
    """For the servers that only a backup holds them in."""
    hashed = id_hash(EVERY_SERVER, user)
    sql = "DELETE FROM breaks WHERE guild = ? AND id_hash = ? AND ends <= ?"
    transaction.execute(sql, (EVERY_SERVER, hashed, asked_at))
    lasting.store(transaction, lasting.Record(lasting.Kind.FORGOTTEN, EVERY_SERVER, hashed, asked_at))


@atomic
def erase(
    transaction: Transaction, guild: int, user: int, record: lasting.Record, now: float, *, sit_out: bool
) -> periods.Period:
    """Their rounds stay. Returns this week, which they sit out if `sit_out` is set or their request was made in it."""
    week = periods.current(transaction, guild, Span.WEEK, now)
    key = {"guild": guild, "user": user, "id_hash": id_hash(guild, user), "asked": record.at, "week": week.id}
    for sql in (
        """UPDATE players SET user = -id, name = '', username = '', hidden = 1, last_stake = 0
            WHERE guild = :guild AND user = :user""",
        *(f"DELETE FROM {table} WHERE guild = :guild AND user = :user" for table in PERSONAL),
        "DELETE FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)",
    ):
        transaction.execute(sql, key)
    if sit_out or record.at >= week.starts:
        transaction.execute("INSERT OR IGNORE INTO sitting_out VALUES (:week, :id_hash)", key)
    if record.guild == guild:  # They asked in Discord, by whose clock a break ends.
        transaction.execute("DELETE FROM breaks WHERE guild = :guild AND id_hash = :id_hash AND ends <= :asked", key)
        lasting.store(transaction, record)
    servers.note_role_due(transaction, guild)
    return week
