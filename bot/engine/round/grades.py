"""This module describes how well a seat was played. The advisor works grades out, and the store keeps them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.cards import Cards
from bot.engine.round.state import Move


class Situation(NamedTuple):
    """A situation is a cell of the strategy chart: a kind of hand against the dealer's face-up card."""

    kind: str
    """The kind is "hard", "soft" or "pair"."""
    points: int
    """This is the hand's total, or for a pair the value of one card, with an ace as 1."""
    up: int
    """This is the value of the dealer's face-up card."""


class Mistake(NamedTuple):
    move_number: int
    """This is the move's place among the round's written moves, counted from 1."""
    situation: Situation
    made: Move
    best: Move
    """The best move is the same as `made` for a double that should have been for more."""
    cost: float
    """This is what the mistake loses on average, in halves."""
    exception: Cards = ()
    """This holds the hand's cards if they call for another move than their total does, and is otherwise empty."""


class Attempt(NamedTuple):
    """An attempt is a decision in practice, or a mistake in play."""

    situation: Situation
    best: Move
    at: float
    right_on: int | None
    """This is the day of the attempt if it was right, and None if it was wrong."""


@dataclass(slots=True)
class Grade:
    expected: float
    """This is what the stake, played this way, nets on average, in halves. The rest of the result is luck."""
    decisions: int = 0
    mistakes: list[Mistake] = field(default_factory=list)
