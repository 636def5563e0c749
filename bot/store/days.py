"""How much of today's allowance each player has spent."""

from typing import NamedTuple

from bot.league.allowance import Day
from bot.store.database import Database

SPEND = """INSERT INTO days (guild, user, ends, spent) VALUES (?, ?, ?, 1)
    ON CONFLICT DO UPDATE SET spent = iif(ends = excluded.ends, spent + 1, 1), ends = excluded.ends"""


class Spending(NamedTuple):
    """One ranked round."""

    guild: int
    user: int
    day_ends: int


async def load(db: Database) -> dict[tuple[int, int], Day]:
    """By server and user."""
    return {(row.guild, row.user): Day(row.ends, row.spent) for row in await db.read("SELECT * FROM days")}


async def drop_past(db: Database, now: float) -> None:
    await db.write("DELETE FROM days WHERE ends <= ?", (now,))
