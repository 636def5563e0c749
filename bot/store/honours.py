"""All that one person has won, in the league and in cups."""

from typing import NamedTuple

from bot.league.calendar import Span
from bot.store.cups import titles as cup_titles
from bot.store.db.database import Database
from bot.store.league import sharpest, titles


class Honours(NamedTuple):
    """How many of each kind someone has won."""

    months: int
    weeks: int
    days: int
    cups: int
    sharpest_weeks: int


async def honours_of(db: Database, guild: int, user: int) -> Honours:
    won = await titles.count(db, guild, user)
    months, weeks, days = (won.get(span, 0) for span in (Span.MONTH, Span.WEEK, Span.DAY))
    return Honours(months, weeks, days, await cup_titles.count(db, guild, user), await sharpest.count(db, guild, user))
