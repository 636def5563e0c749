"""The value of each move in one position."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bot.advisor import values
from bot.advisor.dealer import final_totals, hole_card_for_blackjack
from bot.advisor.hands import TEN
from bot.advisor.splits import split_value
from bot.advisor.values import Basis
from bot.engine.amounts import Counters
from bot.engine.cards import Card, Cards, total, value
from bot.engine.round.grades import Situation
from bot.engine.round.state import Move, Offer
from bot.engine.rules import Rules

_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    """With the number of decks that is really used."""
    cards: Cards
    up: Card
    offers: Mapping[Move, Offer]
    stake: Counters = Counters(1)
    other_hands: int = 0

    @property
    def situation(self) -> Situation:
        if Move.SPLIT in self.offers:
            return Situation("pair", value(self.cards[0]), value(self.up))
        points, soft = total(self.cards)
        return Situation("soft" if soft else "hard", points, value(self.up))


@dataclass(frozen=True, slots=True)
class Advice:
    values: dict[Move, float]
    """For each unit of the first stake, given that the peek found no blackjack."""

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)


def advise(position: Position) -> Advice:
    return Advice({move: worth(position, move, offer.usual) for move, offer in position.offers.items()})


def worth(position: Position, move: Move, amount: int = 0) -> float:
    if move is Move.SURRENDER:
        return -0.5
    if move in (Move.INSURE, Move.DECLINE):
        return (3 * dealer_blackjack_chance(position) - 1) / 2 if move is Move.INSURE else 0.0
    return _carried(position, move, amount) / (1 - dealer_blackjack_chance(position))


def dealer_blackjack_chance(position: Position) -> float:
    """Before the peek."""
    hole = hole_card_for_blackjack(_index(position.up))
    if hole is None:
        return 0.0
    unseen = _unseen(position)
    return unseen[hole] / sum(unseen)


def bust_chance(position: Position) -> float:
    """Of the next card."""
    return sum(next_card_chances(position)[21 - sum(map(value, position.cards)) :])


def next_card_chances(position: Position) -> list[float]:
    """From ace to ten. The peek tells what the hole card is not, which shifts the rest a little."""
    unseen, hole = _unseen(position), hole_card_for_blackjack(_index(position.up))
    cards, barred = sum(unseen), 0 if hole is None else unseen[hole]
    return [(count - (card != hole) * count / (cards - barred)) / (cards - 1) for card, count in enumerate(unseen)]


def dealer_chances(position: Position) -> list[float]:
    """Of ending on 17, 18, 19, 20 and 21, and of a bust, if the player stands and the peek found no blackjack."""
    (chances,) = final_totals(np.array([_unseen(position)]), _index(position.up), position.rules.dealer_hits_soft_17)
    return [float(chance) for chance in chances / chances.sum()]


def shortfall(position: Position, advice: Advice, move: Move, amount: int) -> float:
    """What a move gives away, for each unit of the first stake. 0 if it is no mistake."""
    short = advice.values[advice.best] - worth(position, move, amount)
    return short if short > _ROUNDING else 0.0


def _carried(position: Position, move: Move, amount: int) -> float:
    basis, up, others = Basis.of(position.rules), _index(position.up), position.other_hands
    cards = list(map(_index, position.cards))
    if move is Move.SPLIT:
        matches = _unseen(position)[cards[0]]
        if cards[0] == TEN and position.rules.split_by == "rank":
            matches = 4 * basis.decks - 2 - others - (position.up[0] == position.cards[0][0])
        return split_value(basis, up, cards[0], matches=matches, others=others)
    table = values.after_split(basis, up, cards[0]) if others else values.unsplit(basis, up)
    here = max(others - 1, 0), table.hands.row(cards)
    if move is Move.DOUBLE:
        return float(table.doubled_stake[here] + table.doubled_raise[here] * amount / position.stake)
    return float((table.hit if move is Move.HIT else table.stand)[here])


def _unseen(position: Position) -> list[int]:
    """The full shoe less the hand, the up card, and the card that began each of the seat's other hands."""
    seen = Counter(map(_index, (*position.cards, position.up, *position.cards[:1] * position.other_hands)))
    decks = position.rules.decks_for(1)
    return [max((16 if card == TEN else 4) * decks - seen[card], 0) for card in range(10)]


def _index(card: Card) -> int:
    return value(card) - 1
