"""This module stores how often each newcomer has been given each tip."""

from enum import StrEnum, auto

from bot.store.db.database import Database


class Tip(StrEnum):
    COACH = auto()
    SOFT_HAND = auto()


def times_given(db: Database, guild: int, user: int, tip: Tip) -> int:
    found = db.read_by_key("SELECT times FROM tips WHERE guild = ? AND user = ? AND tip = ?", (guild, user, tip))
    return next((times for (times,) in found), 0)


async def count_if_allowed(db: Database, guild: int, user: int, tip: Tip, most: int) -> bool:
    """Count one more giving of a tip unless it has been given `most` times, and return whether it may be given."""
    sql = "INSERT INTO tips VALUES (?1, ?2, ?3, 1) ON CONFLICT DO UPDATE SET times = times + 1 WHERE times < ?4"
    return bool(await db.write(sql, (guild, user, tip, most)))
