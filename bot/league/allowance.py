"""Everyone's ranked rounds a day, which are spent when the cards are dealt.

Spent at settlement, they would let someone deal many hands and finish only the good ones in time.
"""

from typing import NamedTuple

from bot.engine.table.state import SeatRanking
from bot.league.calendar import Calendar
from bot.league.settings import ServerSettings


class Allowance(NamedTuple):
    left: int | None
    """Ranked rounds, where None is no limit."""
    renewed_at: int


class Day(NamedTuple):
    """What one player has spent of a day."""

    starts: int
    ends: int
    spent: int
    calendar: Calendar
    """This is the one under which it ends then."""


def remaining(day: Day, settings: ServerSettings) -> Allowance:
    limit = settings.ranking.rounds_a_day
    return Allowance(max(limit - day.spent, 0) if limit else None, day.ends)


def ranking(day: Day, settings: ServerSettings) -> SeatRanking:
    """For a seat in a round that can be ranked."""
    return SeatRanking(remaining(day, settings).left != 0, day.ends, settings.ranking.rounds_a_day)
