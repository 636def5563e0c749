"""This module stores how much of each day's allowance each player has spent.

Past days are kept, in case the clock comes back to one of them.
"""

from typing import NamedTuple

from bot.store.db.database import Database

SPEND = "INSERT INTO days (guild, user, ends, spent) VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET spent = spent + 1"
"""This statement counts one more ranked round, and takes a `Spending` as its parameters."""


class Spending(NamedTuple):
    """A spending is one ranked round, taken from someone's allowance for the day that ends at `day_ends`."""

    guild: int
    user: int
    day_ends: int


def spent(db: Database, guild: int, user: int, day_ends: int) -> int:
    """Return how many ranked rounds someone has been dealt in the day that ends at an instant."""
    found = db.read_by_key("SELECT spent FROM days WHERE guild = ? AND user = ? AND ends = ?", (guild, user, day_ends))
    return next((rounds for (rounds,) in found), 0)
