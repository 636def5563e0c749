"""Everyone's ranked rounds a day, which are spent when the cards are dealt.

Spent at settlement, they would let someone deal many hands and finish only the good ones in time.
"""

from typing import NamedTuple

from bot.engine.table.state import Stamp
from bot.engine.table.view import Allowance
from bot.league.settings import ServerSettings


class Day(NamedTuple):
    """One player's. It keeps its end even if the server's calendar changes meanwhile."""

    ends: int
    spent: int = 0


def today(last: Day | None, settings: ServerSettings, now: float) -> Day:
    return last if last and now < last.ends else Day(settings.calendar.day_around(now)[1])


def remaining(day: Day, settings: ServerSettings) -> Allowance:
    return Allowance(max(settings.rounds_a_day - day.spent, 0) if settings.rounds_a_day else None, day.ends)


def stamp(day: Day, settings: ServerSettings) -> Stamp:
    """For a seat in a round that can be ranked."""
    return Stamp(remaining(day, settings).left != 0, day.ends, settings.rounds_a_day)
