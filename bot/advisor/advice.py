"""This module works out what each move is worth in one position."""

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
"""Two values that differ by no more than this differ only by rounding."""


@dataclass(frozen=True, slots=True)
class Position:
    """A position is a decision that a player faces: their hand, the dealer's up card, and the moves on offer."""

    rules: Rules
    """These rules have the number of decks that is really used."""
    cards: Cards
    up: Card
    offers: Mapping[Move, Offer]
    stake: Counters = Counters(1)
    other_hands: int = 0
    """The seat has this many other hands, from splitting."""

    @property
    def situation(self) -> Situation:
        """Return the cell of the chart that covers this position. A pair counts as a pair only if it can be split."""
        if Move.SPLIT in self.offers:
            return Situation("pair", value(self.cards[0]), value(self.up))
        points, soft = total(self.cards)
        return Situation("soft" if soft else "hard", points, value(self.up))


@dataclass(frozen=True, slots=True)
class Advice:
    """Advice gives the worth of each move on offer."""

    values: dict[Move, float]
    """Each move wins this much on average for each unit of the first stake, given that the dealer has no blackjack."""

    @property
    def best(self) -> Move:
        return max(self.values, key=self.values.__getitem__)


def advise(position: Position) -> Advice:
    """Return the worth of every move on offer, taking each for its usual amount."""
    return Advice({move: worth(position, move, offer.usual) for move, offer in position.offers.items()})


def worth(position: Position, move: Move, amount: int = 0) -> float:
    """Return what a move wins on average for each unit of the first stake. `amount` is what a double adds."""
    if move is Move.SURRENDER:
        return -0.5
    if move is Move.DECLINE:
        return 0.0
    blackjack = dealer_blackjack_chance(position)
    if move is Move.INSURE:  # Insurance costs half a stake, and pays 2:1.
        return (3 * blackjack - 1) / 2
    return _worth_before_the_peek(position, move, amount) / (1 - blackjack)


def dealer_blackjack_chance(position: Position) -> float:
    """Return the chance that the dealer has blackjack, as it is before the peek."""
    hole = hole_card_for_blackjack(_index(position.up))
    if hole is None:
        return 0.0
    unseen = _unseen(position)
    return unseen[hole] / sum(unseen)


def bust_chance(position: Position) -> float:
    """Return the chance that the next card busts the hand."""
    room = 21 - sum(map(value, position.cards))
    return sum(next_card_chances(position)[room:])


def next_card_chances(position: Position) -> list[float]:
    """Return the chance of each value, from ace to ten, for the next card.

    The peek tells what the hole card is not, which shifts these chances a little.
    """
    unseen = _unseen(position)
    ruled_out = hole_card_for_blackjack(_index(position.up))
    cards = sum(unseen)
    possible_holes = cards if ruled_out is None else cards - unseen[ruled_out]
    chances = []
    for card, count in enumerate(unseen):
        chance_in_the_hole = 0 if card == ruled_out else count / possible_holes
        chances.append((count - chance_in_the_hole) / (cards - 1))
    return chances


def dealer_chances(position: Position) -> list[float]:
    """Return the dealer's chances of 17, 18, 19, 20, 21 and a bust, if the player stands after the peek."""
    shoes = np.array([_unseen(position)])
    (chances,) = final_totals(shoes, _index(position.up), position.rules.dealer_hits_soft_17)
    return [float(chance) for chance in chances / chances.sum()]


def shortfall(position: Position, advice: Advice, move: Move, amount: int) -> float:
    """Return what a move gives away against the best, for each unit of the first stake, or 0 if it is no mistake."""
    short = advice.values[advice.best] - worth(position, move, amount)
    return short if short > _ROUNDING else 0.0


def _worth_before_the_peek(position: Position, move: Move, amount: int) -> float:
    """Return the worth of a stand, hit, double or split, times the chance that the dealer has no blackjack."""
    basis = Basis.of(position.rules)
    up = _index(position.up)
    cards = list(map(_index, position.cards))
    others = position.other_hands
    if move is Move.SPLIT:
        return split_value(basis, up, cards[0], matches=_cards_that_match_the_pair(position), others=others)
    table = values.after_split(basis, up, cards[0]) if others else values.unsplit(basis, up)
    shoe = max(others - 1, 0)
    cell = shoe, table.hands.row(cards)
    if move is Move.DOUBLE:
        return float(table.doubled_stake[cell] + table.doubled_raise[cell] * amount / position.stake)
    if move is Move.HIT:
        return float(table.hit[cell])
    return float(table.stand[cell])


def _cards_that_match_the_pair(position: Position) -> int:
    """Count the unseen cards that would make a new pair with one of the cards being split."""
    card = position.cards[0]
    if _index(card) == TEN and position.rules.split_by == "rank":
        up_has_its_rank = position.up[0] == card[0]
        return 4 * position.rules.decks_for(1) - 2 - position.other_hands - up_has_its_rank
    return _unseen(position)[_index(card)]


def _unseen(position: Position) -> list[int]:
    """Count each value in a full shoe less the hand, the up card, and the first card of the seat's other hands."""
    split_off = position.cards[:1] * position.other_hands
    seen = Counter(map(_index, (*position.cards, position.up, *split_off)))
    decks = position.rules.decks_for(1)
    return [max((16 if card == TEN else 4) * decks - seen[card], 0) for card in range(10)]


def _index(card: Card) -> int:
    """Return a card's index in the arrays, from 0 for an ace to 9 for a ten-value card."""
    return value(card) - 1
