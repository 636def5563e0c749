"""This module puts hints together. It has no words for them, which are in `bot/words/hints.py`."""

from dataclasses import dataclass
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
from bot.engine.round.state import Move

CLOSE = 0.02
"""A move that gives away less than this share of a stake is nearly as good as the best."""
_MOVES = {letter: move for move, letter in LETTERS.items()}
_UPS = [value(card) for card in UP_CARDS]


class Figures(NamedTuple):
    """Figures are the chances that a hint quotes, each from 0 to 1."""

    bust: float
    """This is the chance that the next card busts the hand."""
    strong_card: float
    """This is the chance that the next card makes 19 to 21."""
    dealer_bust: float
    beaten: float
    """This is the chance that the dealer ends on a higher total, if the player stands."""
    dealer_blackjack: float


class Thumb(NamedTuple):
    """A rule of thumb is a block of the chart in which one move is always best."""

    kind: str
    low: int | None
    high: int | None
    """`low` and `high` bound the block's totals, or both give a pair's card. None means as far as the chart goes."""
    ups: tuple[int, ...]
    """These are the values of the dealer's up cards that the block covers, with an ace as 1."""
    move: Move
    otherwise: Move | None
    """This is the chart's second choice if `move` is not on offer for this hand, and None if it is."""


@dataclass(frozen=True, slots=True)
class Hint:
    """A hint has the best move, the figures that make it best, and the part of the chart that covers the hand."""

    position: Position
    advice: Advice
    figures: Figures
    thumb: Thumb | None
    """The rule of thumb is None for insurance, which the chart does not cover."""

    @property
    def close_second(self) -> Move | None:
        """Return the second best move if it is nearly as good as the best, or else None."""
        values = self.advice.values
        best, *others = sorted(values, key=values.__getitem__, reverse=True)
        return next((move for move in others if values[best] - values[move] < CLOSE), None)

    @property
    def exception(self) -> Cards:
        """Return the hand's cards if they call for another move than the chart gives, or else no cards."""
        return exception(self.position, self.advice)


def hint(position: Position) -> Hint:
    return Hint(position, advise(position), _figures(position), _thumb(position))


def chart_move(position: Position) -> Move | None:
    """Return the move that the chart gives, or None for insurance, which the chart does not cover."""
    thumb = _thumb(position)
    if thumb is None:
        return None
    return thumb.otherwise or thumb.move


def exception(position: Position, advice: Advice) -> Cards:
    """Return the hand's cards if they call for another move than the chart gives for their total, or else no cards.

    The cards are sorted and all made spades, so that hands of the same values come out equal.
    """
    if chart_move(position) in (None, advice.best):
        return ()
    highest_first = sorted(map(value, position.cards), reverse=True)
    return tuple(f"{RANKS[pips - 1]}s" for pips in highest_first)


def _thumb(position: Position) -> Thumb | None:
    """Return the rule of thumb for a position, or None if the decision is about insurance."""
    if Move.DECLINE in position.offers:
        return None
    return rule_of_thumb(strategy(position.rules).chart, position)


def rule_of_thumb(chart: Chart, position: Position) -> Thumb:
    """Return the block of the chart around a position's cell: the neighbouring up cards and totals played alike."""
    kind, points, up = position.situation
    rows = {1 if label == "A" else int(label): codes for label, codes in chart[kind].items()}
    points = min(max(points, min(rows)), max(rows))  # The chart leaves out totals that only a pair can make.
    code, ups = _run(rows[points], up)
    low, high = (points, points) if kind == "pair" else _totals_played_alike(rows, points, up)
    move, *second_choices = (_MOVES[letter.upper()] for letter in code)
    otherwise = second_choices[0] if second_choices and move not in position.offers else None
    return Thumb(kind, low, high, ups, move, otherwise)


def _totals_played_alike(rows: dict[int, list[str]], points: int, up: int) -> tuple[int | None, int | None]:
    """Return the lowest and highest totals around `points` that have its code against the same run of up cards.

    An end that reaches the edge of the chart is None.
    """
    run = _run(rows[points], up)
    low = high = points
    while low - 1 in rows and _run(rows[low - 1], up) == run:
        low -= 1
    while high + 1 in rows and _run(rows[high + 1], up) == run:
        high += 1
    lowest = None if low == min(rows) else low
    highest = None if high == max(rows) else high
    return lowest, highest


def _run(codes: list[str], up: int) -> tuple[str, tuple[int, ...]]:
    """Return a row's code for an up card, and the unbroken run of up cards around it that have the same code."""
    first = last = _UPS.index(up)
    code = codes[first]
    while first > 0 and codes[first - 1] == code:
        first -= 1
    while last + 1 < len(codes) and codes[last + 1] == code:
        last += 1
    return code, tuple(_UPS[first : last + 1])


def _figures(position: Position) -> Figures:
    *dealer_totals, dealer_bust = dealer_chances(position)
    mine = total(position.cards).points
    totals_after_a_card = (total((*position.cards, f"{rank}s")).points for rank in RANKS)
    draws = zip(totals_after_a_card, next_card_chances(position), strict=False)
    return Figures(
        bust=bust_chance(position),
        strong_card=sum(chance for points, chance in draws if 19 <= points <= 21),
        dealer_bust=dealer_bust,
        beaten=sum(chance for theirs, chance in enumerate(dealer_totals, 17) if theirs > mine),
        dealer_blackjack=dealer_blackjack_chance(position),
    )
