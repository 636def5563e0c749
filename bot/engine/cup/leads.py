"""This module works out from the scores who leads a final, and how its winner came to win."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.engine.amounts import NOTHING, Halves
from bot.engine.round.state import Phase
from bot.engine.table.view import Standing, TableView

Scores = Mapping[int, int]
"""Scores map each finalist's id to their score, in the order in which the finalists qualified."""


class Rival(NamedTuple):
    """A finalist's rival is the leader of the final. The leader's rival is the next best player."""

    name: str
    ahead_by: Halves
    """This is negative if the rival is behind."""


class Victory(NamedTuple):
    """A victory says how a final was won."""

    gap: Halves
    """This is the furthest that the winner was behind, and 0 if they never were."""
    hand: int
    """This is the last hand after which the winner was that far behind, or else the first of their unbroken lead.

    It is 0 for a winner who was never behind, and ended level.
    """


def new_leader(view: TableView) -> Standing | None:
    """Return who has just taken the lead from someone else, with the hand whose result is on show."""
    if view.phase is not Phase.OVER or view.rounds < 2 or not view.terms.cup:
        return None
    still_in = {standing.id: standing for standing in view.standings if not standing.absent}
    seats = [seat for seat in view.seats if seat.id in still_in]
    ties_are_broken = view.terms.cup.has_heats
    leader = _leader({seat.id: seat.score for seat in seats}, ties_are_broken)
    last_leader = _leader({seat.id: seat.score - seat.net for seat in seats}, ties_are_broken)
    return still_in[leader] if leader is not None and leader != last_leader else None


def rival_of(view: TableView, finalist: int) -> Rival | None:
    """Return the best of the other finalists who can still win, once a hand has been played."""
    own = next((standing for standing in view.standings if standing.id == finalist), None)
    best_other = next(
        (standing for standing in view.standings if standing.id != finalist and not standing.absent), None
    )
    if not (view.rounds and own and best_other):
        return None
    return Rival(best_other.name, Halves(best_other.score - own.score))


def victory(winner: int, hands: Sequence[Scores]) -> Victory:
    """Work out how someone won, from what each finalist who could win netted in each hand."""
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
    if largest < 0:  # The winner led after every hand.
        return Victory(NOTHING, 1)
    ended_level = after_hand == len(gaps)
    return Victory(NOTHING, 0 if ended_level else after_hand + 1)


def _leader(scores: Scores, ties_are_broken: bool) -> int | None:
    """Return who has the best score. A tie goes to whoever qualified first if ties are broken, or else to nobody."""
    best = max(scores.values(), default=0)
    level = [finalist for finalist, score in scores.items() if score == best]
    return level[0] if level and (ties_are_broken or len(level) == 1) else None
