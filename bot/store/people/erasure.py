"""This module forgets people: it finds what is stored of them, and cuts every tie between them and their rounds."""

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
_TABLES_OF_USERS = "players", "role_holders", _DIRECT_MESSAGES, *PERSONAL
_TABLES_OF_SNAPSHOTS = "tables", "unreadable_tables"
_BLANK_PLAYER = """UPDATE players SET user = -id, name = '', username = '', hidden = 1, last_stake = 0
    WHERE guild = :guild AND user = :user"""
_DROP_HOLDER_IF_THE_BOT_IS_ABSENT = """DELETE FROM role_holders WHERE guild = :guild AND user = :user
    AND (SELECT gone_since NOT NULL OR member_as IS NULL FROM servers WHERE guild = :guild)"""


def _users_where(condition: str) -> str:
    """Return a query for the server and user of each row that meets a condition, in every table that has users."""
    return " UNION ".join(f"SELECT guild, user FROM {table} WHERE {condition}" for table in _TABLES_OF_USERS)


def _snapshots_where(condition: str) -> str:
    """Return a query for the server and bytes of each snapshot that meets a condition, readable or not."""
    return " UNION ALL ".join(
        f"SELECT guild, CAST(snapshot AS BLOB) FROM {table} WHERE {condition}" for table in _TABLES_OF_SNAPSHOTS
    )


ALL_STORED = f"{_users_where('TRUE')} UNION ALL {_snapshots_where('TRUE')}"
"""This query selects the rows that `people_in` reads."""


def people_in(rows: Iterable[tuple[int, int | bytes]]) -> Iterator[tuple[int, int]]:
    """Yield the server and user of everyone in these rows, each of which has a server and a user or a snapshot."""
    for guild, user_or_snapshot in rows:
        if isinstance(user_or_snapshot, bytes):
            for digits in re.findall(rb'"id":(\d+)', user_or_snapshot):
                yield guild, int(digits)
        else:
            yield guild, user_or_snapshot


async def is_known(db: Database, guild: int, user: int) -> bool:
    """Tell whether a server has anything of someone to delete, apart from a seat at an open table.

    After a restore or a fresh start the answer is always yes, since a backup may hold them.
    """
    sql = f"""{_users_where("guild = :guild AND user = :user")}
        UNION SELECT 1, 1 FROM this_file WHERE was_restored
        UNION SELECT 1, 1 FROM sitting_out JOIN periods ON id = week WHERE guild = :guild AND id_hash = :id_hash
        UNION SELECT 1, 1 FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)"""
    return bool(await db.read(sql, {"guild": guild, "user": user, "id_hash": id_hash(guild, user)}))


async def servers_of(db: Database, user: int) -> set[int]:
    """Return the servers that store something under this person's id."""
    by_id = _users_where("user = :user")
    in_snapshots = _snapshots_where("instr(snapshot, :user)")
    rows = await db.read(f"{by_id} UNION SELECT guild, 0 FROM ({in_snapshots})", {"user": user})
    return {guild for guild, _ in rows}


@atomic
def erase(
    transaction: Transaction, guild: int, user: int, record: lasting.Record, now: float, *, sit_out: bool
) -> None:
    """Take someone out of a server, but leave their rounds, under a negative id that means nothing.

    They sit this week out if `sit_out` is set, or if they asked to be forgotten during it. If they have the champion's
    role and the bot is in the server, their id is kept until the role has been taken back.
    """
    week = periods.ensure_current(transaction, guild, Span.WEEK, now)
    key = {"guild": guild, "user": user, "id_hash": id_hash(guild, user), "week": week.id}
    transaction.execute(_BLANK_PLAYER, key)
    for table in PERSONAL:
        transaction.execute(f"DELETE FROM {table} WHERE guild = :guild AND user = :user", key)
    transaction.execute("DELETE FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)", key)
    transaction.execute(_DROP_HOLDER_IF_THE_BOT_IS_ABSENT, key)
    if sit_out or record.at >= week.starts:
        transaction.execute("INSERT OR IGNORE INTO sitting_out VALUES (:week, :id_hash)", key)
    if record.guild == guild:
        lasting.store(transaction, record)
    servers.note_role_due(transaction, guild)
