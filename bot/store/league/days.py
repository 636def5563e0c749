"""How much of each day's allowance each player has spent. Past days are kept, in case the clock comes back to one."""

from typing import NamedTuple

from bot.store.db.database import Database

SPEND = "INSERT INTO days (guild, user, ends, spent) VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET spent = spent + 1"


class Spending(NamedTuple):
    """One ranked round."""

    guild: int
    user: int
    day_ends: int


def spent(db: Database, guild: int, user: int, day_ends: int) -> int:
    found = db.read_by_key("SELECT spent FROM days WHERE guild = ? AND user = ? AND ends = ?", (guild, user, day_ends))
    return next((rounds for (rounds,) in found), 0)
