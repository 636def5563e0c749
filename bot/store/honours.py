"""This module counts all that one person has won, in the league and in cups."""

from typing import NamedTuple

from bot.league.calendar import Span
from bot.store.cups import titles as cup_titles
from bot.store.db.database import Database
from bot.store.league import sharpest, titles


class Honours(NamedTuple):
    """Honours count how many titles of each kind someone has won."""

    months: int
    weeks: int
    days: int
    cups: int
    sharpest_weeks: int


async def honours_of(db: Database, guild: int, user: int) -> Honours:
    won = await titles.count(db, guild, user)
    return Honours(
        months=won.get(Span.MONTH, 0),
        weeks=won.get(Span.WEEK, 0),
        days=won.get(Span.DAY, 0),
        cups=await cup_titles.count(db, guild, user),
        sharpest_weeks=await sharpest.count(db, guild, user),
    )
