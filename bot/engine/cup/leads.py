"""Who leads a final, and how its winner came to win. All of it is arithmetic on the scores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.engine.amounts import NOTHING, Halves
from bot.engine.round.state import Phase
from bot.engine.table.view import Standing, TableView

Scores = Mapping[int, int]
"""Each finalist's score by their id, in the order in which they qualified."""


class Rival(NamedTuple):
    """The leader of a final, or for its leader the next player."""

    name: str
    ahead_by: Halves
    """This is negative if the rival is behind."""


class Victory(NamedTuple):
    """How a final was won."""

    gap: Halves
    """This is the furthest that the winner was behind, and 0 if they never were."""
    hand: int
    """This is the last hand after which they were that far behind, or else the first of their unbroken lead.

    It is 0 for a winner who was never behind, and ended level.
    """


def new_leader(view: TableView) -> Standing | None:
    """Return who has just taken the lead from someone else, with the hand whose result is on show."""
    if view.phase is not Phase.OVER or view.rounds < 2 or not view.terms.cup:
        return None
    still_in = {one.id: one for one in view.standings if not one.absent}
    seats = [seat for seat in view.seats if seat.id in still_in]
    ties_are_broken = view.terms.cup.has_heats
    now = _leader({seat.id: seat.score for seat in seats}, ties_are_broken)
    before = _leader({seat.id: seat.score - seat.net for seat in seats}, ties_are_broken)
    return still_in[now] if now is not None and now != before else None


def rival_of(view: TableView, finalist: int) -> Rival | None:
    """Return the best of the other finalists who can still win, once a hand has been played."""
    mine = next((one for one in view.standings if one.id == finalist), None)
    best_other = next((one for one in view.standings if one.id != finalist and not one.absent), None)
    if not (view.rounds and mine and best_other):
        return None
    return Rival(best_other.name, Halves(best_other.score - mine.score))


def victory(winner: int, hands: Sequence[Scores]) -> Victory:
    """Tell how someone won, from what each of those who could win netted in each hand."""
    totals: dict[int, int] = {}
    gaps = []
    for hand in hands:
        for finalist, net in hand.items():
            totals[finalist] = totals.get(finalist, 0) + net
        best_other = max((total for finalist, total in totals.items() if finalist != winner), default=None)
        gaps.append(-1 if best_other is None else best_other - totals[winner])
    largest, after_hand = max((gap, number) for number, gap in enumerate(gaps, 1))
    if largest > 0:
        return Victory(Halves(largest), after_hand)
    last_level = after_hand if largest == 0 else 0
    return Victory(NOTHING, last_level + 1 if last_level < len(gaps) else 0)


def _leader(scores: Scores, ties_are_broken: bool) -> int | None:
    best = max(scores.values(), default=0)
    level = [finalist for finalist, score in scores.items() if score == best]
    return level[0] if level and (ties_are_broken or len(level) == 1) else None
