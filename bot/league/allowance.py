"""This module counts everyone's ranked rounds a day, which are spent when the cards are dealt.

If they were spent at settlement, someone could deal many hands and finish only the good hands in time.
"""

from typing import NamedTuple

from bot.engine.table.state import SeatRanking
from bot.league.calendar import Calendar
from bot.league.settings import ServerSettings


class Allowance(NamedTuple):
    left: int | None
    """The player has this many ranked rounds left, where None is no limit."""
    renewed_at: int


class Day(NamedTuple):
    """A day records how many ranked rounds one player has spent between two turns of the calendar."""

    starts: int
    ends: int
    spent: int
    calendar: Calendar
    """This is the calendar by which `ends` was worked out."""


def remaining(day: Day, settings: ServerSettings) -> Allowance:
    limit = settings.ranking.rounds_a_day
    return Allowance(max(limit - day.spent, 0) if limit else None, day.ends)


def ranking(day: Day, settings: ServerSettings) -> SeatRanking:
    """Return the ranking of a seat in a round that can be ranked. The seat is ranked if any allowance is left."""
    has_rounds_left = remaining(day, settings).left != 0
    return SeatRanking(has_rounds_left, day.ends, settings.ranking.rounds_a_day)
