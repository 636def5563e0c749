"""Everyone's ranked rounds a day, which are spent when the cards are dealt.

Spent at settlement, they would let someone deal many hands and finish only the good ones in time.
"""

from typing import NamedTuple

from bot.engine.table.state import SeatRanking
from bot.league.settings import ServerSettings

_LONGEST_DAY_SECONDS = 26 * 3600


class Allowance(NamedTuple):
    left: int | None
    """Ranked rounds, where None is no limit."""
    renewed_at: int


class Day(NamedTuple):
    """One player's. It keeps its end, as the server's day does, if the calendar changes meanwhile."""

    ends: int
    spent: int = 0

    def holds(self, now: float) -> bool:
        """One that ends too far off was begun by a wrong clock."""
        return now < self.ends <= now + _LONGEST_DAY_SECONDS


def remaining(day: Day, settings: ServerSettings) -> Allowance:
    return Allowance(max(settings.rounds_a_day - day.spent, 0) if settings.rounds_a_day else None, day.ends)


def ranking(day: Day, settings: ServerSettings) -> SeatRanking:
    """For a seat in a round that can be ranked."""
    return SeatRanking(remaining(day, settings).left != 0, day.ends, settings.rounds_a_day)
