"""How much of each day's allowance each player has spent. Past days are kept, in case the clock comes back to one."""

from typing import NamedTuple

from bot.league.allowance import Day
from bot.store.db.database import Database

SPEND = "INSERT INTO days (guild, user, ends, spent) VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET spent = spent + 1"


class Spending(NamedTuple):
    """One ranked round."""

    guild: int
    user: int
    day_ends: int


def next_to_end(db: Database, guild: int, user: int, now: float) -> Day | None:
    sql = "SELECT ends, spent FROM days WHERE guild = ? AND user = ? AND ends > ? ORDER BY ends LIMIT 1"
    return next(map(Day._make, db.look_up(sql, (guild, user, now))), None)
