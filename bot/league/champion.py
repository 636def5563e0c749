"""What it takes to win a period, and who leads until then."""

from collections.abc import Mapping

from bot.league.calendar import Span

WEEKS_ROUNDS, MONTHS_ROUNDS, UNLIMITED_DAYS_ROUNDS = 10, 40, 10
SHARPEST_DECISIONS = 50


def least_rounds(span: Span, rounds_a_day: int) -> int:
    """The ranked rounds that a winner needs, besides the best net and a gain."""
    day = -(-rounds_a_day // 2) or UNLIMITED_DAYS_ROUNDS
    return {Span.DAY: day, Span.WEEK: WEEKS_ROUNDS, Span.MONTH: MONTHS_ROUNDS}.get(span, 0)


def new_leader(scores: Mapping[int, int], changes: Mapping[int, int]) -> int | None:
    """Who is alone at the top with a gain, and was not before these changes to the scores."""

    def leader(board: Mapping[int, int]) -> int | None:
        best = max(board.values(), default=0)
        top = [player for player, net in board.items() if net == best]
        return top[0] if best > 0 and len(top) == 1 else None

    before = {player: net - changes.get(player, 0) for player, net in scores.items()}
    return leader(scores) if leader(scores) != leader(before) else None
