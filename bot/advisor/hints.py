"""A hint: the best move, the figures that make it so, and the part of the chart that covers the hand."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bot.advisor.advice import (
    Advice,
    Position,
    advise,
    bust_chance,
    dealer_blackjack_chance,
    dealer_chances,
    next_card_chances,
)
from bot.advisor.strategy import LETTERS, UP_CARDS, Chart, strategy
from bot.engine.cards import RANKS, Cards, total, value
from bot.engine.round.grades import Situation
from bot.engine.round.state import Move

CLOSE = 0.02
"""Of a stake. A move that gives away less is nearly as good as the best."""
_MOVES = {letter: move for move, letter in LETTERS.items()}
_UPS = [value(card) for card in UP_CARDS]


class Figures(NamedTuple):
    """Chances."""

    bust: float
    strong_card: float
    """That the next card makes 19 to 21."""
    dealer_bust: float
    beaten: float
    """If the player stands."""
    dealer_blackjack: float


class Thumb(NamedTuple):
    """A block of the chart in which one move is always best."""

    kind: str
    low: int | None
    high: int | None
    """The totals, or a pair's card. None is as far as the chart goes."""
    ups: tuple[int, ...]
    move: Move
    otherwise: Move | None
    """The move where that one is not allowed, if it is not in this hand."""


@dataclass(frozen=True, slots=True)
class Hint:
    position: Position
    advice: Advice
    figures: Figures
    thumb: Thumb | None

    @property
    def close_second(self) -> Move | None:
        values = self.advice.values
        best, *others = sorted(values, key=values.__getitem__, reverse=True)
        return next((move for move in others if values[best] - values[move] < CLOSE), None)

    @property
    def exception(self) -> Cards:
        return exception(self.position, self.advice)


def hint(position: Position) -> Hint:
    return Hint(position, advise(position), _figures(position), _thumb(position))


def chart_move(position: Position) -> Move | None:
    """Return the move that the chart gives. It says nothing of insurance."""
    thumb = _thumb(position)
    return thumb and (thumb.otherwise or thumb.move)


def exception(position: Position, advice: Advice) -> Cards:
    """The hand, if its very cards call for another move than its total does. Like hands come out equal."""
    if chart_move(position) in (None, advice.best):
        return ()
    return tuple(f"{RANKS[pips - 1]}s" for pips in sorted(map(value, position.cards), reverse=True))


def _thumb(position: Position) -> Thumb | None:
    return None if Move.DECLINE in position.offers else rule_of_thumb(strategy(position.rules).chart, position)


def rule_of_thumb(chart: Chart, position: Position) -> Thumb:
    kind, points, _ = situation = position.situation
    rows = {1 if label == "A" else int(label): codes for label, codes in chart[kind].items()}
    points = min(max(points, min(rows)), max(rows))  # The chart leaves out totals that only a pair can make.
    code, ups = _run(rows[points], situation)
    low = high = points
    while kind != "pair" and low - 1 in rows and _run(rows[low - 1], situation) == (code, ups):
        low -= 1
    while kind != "pair" and high + 1 in rows and _run(rows[high + 1], situation) == (code, ups):
        high += 1
    move, *otherwise = (_MOVES[letter.upper()] for letter in code)
    return Thumb(
        kind,
        None if kind != "pair" and low == min(rows) else low,
        None if kind != "pair" and high == max(rows) else high,
        ups,
        move,
        otherwise[0] if otherwise and move not in position.offers else None,
    )


def _run(codes: list[str], situation: Situation) -> tuple[str, tuple[int, ...]]:
    """The code under the dealer's card, with the neighbouring cards that have the same."""
    runs = groupby(_UPS, lambda up: codes[_UPS.index(up)])
    return next((code, ups) for code, run in runs if situation.up in (ups := tuple(run)))


def _figures(position: Position) -> Figures:
    *ends, dealer_bust = dealer_chances(position)
    mine, draws = total(position.cards).points, zip(RANKS, next_card_chances(position), strict=False)
    return Figures(
        bust=bust_chance(position),
        strong_card=sum(chance for rank, chance in draws if 19 <= total((*position.cards, f"{rank}s")).points <= 21),
        dealer_bust=dealer_bust,
        beaten=sum(chance for theirs, chance in enumerate(ends, 17) if theirs > mine),
        dealer_blackjack=dealer_blackjack_chance(position),
    )
