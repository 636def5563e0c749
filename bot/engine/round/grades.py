"""How well a seat was played. The advisor works these out, and the store keeps them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.cards import Cards
from bot.engine.round.state import Move


class Situation(NamedTuple):
    kind: str
    """Hard, soft or pair."""
    points: int
    """The total, or one card's value for a pair. An ace is 1."""
    up: int


class Mistake(NamedTuple):
    move_number: int
    """Among the round's written moves, from 1."""
    situation: Situation
    made: Move
    best: Move
    """The same as `made` for a double that should have been for more."""
    cost: float
    """On average, in halves."""
    exception: Cards = ()
    """The hand, if its very cards call for another move than its total does."""


class Attempt(NamedTuple):
    """A decision in practice, or a mistake in play."""

    situation: Situation
    best: Move
    at: float
    right_on: int | None
    """The day, if it was right."""


@dataclass(slots=True)
class Grade:
    expected: float
    """What this stake, played this way, nets on average, in halves. The rest of the result is luck."""
    decisions: int = 0
    mistakes: list[Mistake] = field(default_factory=list)
