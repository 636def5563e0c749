"""This module says what it takes to win a period, and who leads until then."""

from collections.abc import Mapping
from math import ceil

from bot.league.calendar import Span

WEEKS_ROUNDS = 10
MONTHS_ROUNDS = 40
UNLIMITED_DAYS_ROUNDS = 10
SHARPEST_DECISIONS = 50


def least_rounds(span: Span, rounds_a_day: int) -> int:
    """Return how many ranked rounds a period's winner needs, besides the best net and a gain.

    A day needs half of its allowance, if it has an allowance.
    """
    day = ceil(rounds_a_day / 2) if rounds_a_day else UNLIMITED_DAYS_ROUNDS
    return {Span.DAY: day, Span.WEEK: WEEKS_ROUNDS, Span.MONTH: MONTHS_ROUNDS}.get(span, 0)


def new_leader(scores: Mapping[int, int], changes: Mapping[int, int]) -> int | None:
    """Return who is alone at the top with a gain, if they were not before these changes to the scores."""

    def leader(board: Mapping[int, int]) -> int | None:
        best = max(board.values(), default=0)
        top = [player for player, net in board.items() if net == best]
        return top[0] if best > 0 and len(top) == 1 else None

    before = {player: net - changes.get(player, 0) for player, net in scores.items()}
    return leader(scores) if leader(scores) != leader(before) else None
