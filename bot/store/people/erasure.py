"""Forgetting people: finding what is stored of them, and cutting every tie between them and their rounds."""

import re
from collections.abc import Iterable, Iterator

from bot.league.calendar import Span
from bot.store.db.database import Database, Transaction, atomic
from bot.store.db.hashes import id_hash
from bot.store.league import periods
from bot.store.people import lasting
from bot.store.servers import servers
from bot.store.servers.servers import PERSONAL

_DIRECT_MESSAGES = "(SELECT guild, direct_with AS user FROM servers WHERE direct_with NOT NULL)"
_BY_ID = " UNION ".join(
    f"SELECT guild, user FROM {table} WHERE {{0}}" for table in ("players", "role_holders", _DIRECT_MESSAGES, *PERSONAL)
)
_IN_SNAPSHOTS = " UNION ALL ".join(
    f"SELECT guild, CAST(snapshot AS BLOB) FROM {table} WHERE {{0}}" for table in ("tables", "unreadable_tables")
)
ALL_STORED = f"{_BY_ID} UNION ALL {_IN_SNAPSHOTS}".format("TRUE")
"""This selects the rows that `people_in` reads."""


def people_in(rows: Iterable[tuple[int, int | bytes]]) -> Iterator[tuple[int, int]]:
    """Yield each server and user that is stored."""
    for guild, held in rows:
        users = map(int, re.findall(rb'"id":(\d+)', held)) if isinstance(held, bytes) else [held]
        yield from ((guild, user) for user in users)


async def is_known(db: Database, guild: int, user: int) -> bool:
    """Tell whether a server has anything of someone to delete, but for an open table.

    After a restore or a fresh start it is taken to have, since a backup may.
    """
    sql = f"""{_BY_ID.format("guild = :guild AND user = :user")}
        UNION SELECT 1, 1 FROM this_file WHERE was_restored
        UNION SELECT 1, 1 FROM sitting_out JOIN periods ON id = week WHERE guild = :guild AND id_hash = :id_hash
        UNION SELECT 1, 1 FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)"""
    return bool(await db.read(sql, {"guild": guild, "user": user, "id_hash": id_hash(guild, user)}))


async def servers_of(db: Database, user: int) -> set[int]:
    """Return the servers that store something under this person's id."""
    in_snapshots = f"SELECT guild, 0 FROM ({_IN_SNAPSHOTS.format('instr(snapshot, :user)')})"
    rows = await db.read(f"{_BY_ID.format('user = :user')} UNION {in_snapshots}", {"user": user})
    return {guild for guild, _ in rows}


@atomic
def erase(
    transaction: Transaction, guild: int, user: int, record: lasting.Record, now: float, *, sit_out: bool
) -> None:
    """Take someone out of a server, but leave their rounds.

    They sit this week out if `sit_out` is set, or if they asked in it. If the bot is in the server, who has the
    champion's role is remembered until the role has been taken back.
    """
    week = periods.ensure_current(transaction, guild, Span.WEEK, now)
    key = {"guild": guild, "user": user, "id_hash": id_hash(guild, user), "week": week.id}
    for sql in (
        """UPDATE players SET user = -id, name = '', username = '', hidden = 1, last_stake = 0
            WHERE guild = :guild AND user = :user""",
        *(f"DELETE FROM {table} WHERE guild = :guild AND user = :user" for table in PERSONAL),
        "DELETE FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)",
        """DELETE FROM role_holders WHERE guild = :guild AND user = :user
            AND (SELECT gone_since NOT NULL OR member_as IS NULL FROM servers WHERE guild = :guild)""",
    ):
        transaction.execute(sql, key)
    if sit_out or record.at >= week.starts:
        transaction.execute("INSERT OR IGNORE INTO sitting_out VALUES (:week, :id_hash)", key)
    if record.guild == guild:
        lasting.store(transaction, record)
    servers.note_role_due(transaction, guild)
