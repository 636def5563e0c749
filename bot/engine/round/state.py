"""This module defines the parts of a round, in any game. Spots are numbered from 0, starting at the dealer's left."""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.amounts import NOTHING, Counters, Halves, added
from bot.engine.cards import Cards
from bot.engine.rules import Rules
from bot.engine.shoe import Shoe
from bot.language.phrases import Phrase

BANKER = -1
"""This takes the place of a spot's number when a human dealer decides."""


class Move(StrEnum):
    HIT = auto()
    STAND = auto()
    DOUBLE = auto()
    SPLIT = auto()
    SURRENDER = auto()
    INSURE = auto()
    DECLINE = auto()
    TWIST = auto()
    STICK = auto()
    BUY = auto()
    STAKE = auto()


class Manner(StrEnum):
    """A manner says how a decision came to be made."""

    CHOSEN = auto()
    HINTED = auto()
    TIMEOUT = auto()
    FORCED = auto()
    """The player had no other move that they could pay for."""
    ABSENT = auto()
    """The player had left, or their table was closed."""


class Phase(StrEnum):
    STAKES = auto()
    INSURANCE = auto()
    PLAY = auto()
    BANK = auto()
    OVER = auto()


class Outcome(StrEnum):
    BLACKJACK = auto()
    CHARLIE = auto()
    TWENTY_ONE = auto()
    PONTOON = auto()
    TRICK = auto()
    HIGHER = auto()
    DEALER_BUST = auto()
    PUSH = auto()
    LOWER = auto()
    TIE_LOST = auto()
    BUST = auto()
    SURRENDERED = auto()
    DEALER_BLACKJACK = auto()
    DEALER_PONTOON = auto()
    DEALER_TRICK = auto()


class Offer(NamedTuple):
    """An offer allows a move. It gives the counters that the move may put down, and how many if no amount is named."""

    least: Counters = Counters(0)
    most: Counters = Counters(0)
    usual: Counters = Counters(0)


class Veto(NamedTuple):
    """A veto forbids a move, and says why."""

    why: Phrase


Ruling = Offer | Veto
Rulings = dict[Move, Ruling]
"""Rulings hold an offer or a veto for each move of the present phase."""


class Decision(Struct, frozen=True):
    spot: int
    move: Move
    amount: Counters = Counters(0)
    manner: Manner = Manner.CHOSEN


class Hand(Struct, frozen=True):
    cards: Cards
    stake: Halves
    raises: tuple[Halves, ...] = ()
    """Each raise is the amount that a double or a buy added to the stake."""
    stood: bool = False
    outcome: Outcome | None = None
    net: Halves = NOTHING

    @property
    def at_stake(self) -> Halves:
        return added(self.stake, *self.raises)

    def settled(self, outcome: Outcome, net: Halves) -> "Hand":
        return replace(self, outcome=outcome, net=net)


class Spot(Struct, frozen=True):
    """A spot is one player's part in a round."""

    hands: tuple[Hand, ...]
    pile: Halves | None = None
    """This is the player's pile at the deal, stake included. None is a pile without limit."""
    insurance: Halves | None = None
    """This is the insurance that was staked. It is None until the player has answered."""
    insurance_net: Halves = NOTHING

    @property
    def net(self) -> Halves:
        return added(self.insurance_net, *(hand.net for hand in self.hands))

    @property
    def at_stake(self) -> Halves:
        return added(self.insurance or NOTHING, *(hand.at_stake for hand in self.hands))

    def affordable(self, wanted: Halves) -> Halves:
        """Return as much of `wanted` as is left in the pile."""
        return wanted if self.pile is None else min(wanted, Halves(self.pile - self.at_stake))

    def can_pay(self, cost: Halves) -> bool:
        return self.affordable(cost) == cost

    def with_hands(self, index: int, *hands: Hand) -> "Spot":
        """Put one hand, or the two of a split, in place of the hand at `index`."""
        return replace(self, hands=self.hands[:index] + hands + self.hands[index + 1 :])


class Round(Struct, frozen=True):
    rules: Rules
    shoe: Shoe
    spots: tuple[Spot, ...]
    human_dealer: bool = False
    stake_limits: tuple[Counters, Counters] = (Counters(1), Counters(1))
    """These are the smallest and largest stakes, for a game whose stakes come after the first card."""
    dealer: Cards = ()
    """These are the dealer's cards."""
    phase: Phase = Phase.STAKES
    decisions: tuple[Decision, ...] = ()

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def nets(self) -> tuple[Halves, ...]:
        """Return each spot's result. In a game for points, a loss scores nothing."""
        return tuple(max(spot.net, NOTHING) if self.rules.points else spot.net for spot in self.spots)

    @property
    def dealer_net(self) -> Halves:
        """Return the dealer's result. In a game for points, the dealer scores for each loss and pays for no win."""
        if self.rules.points:
            return Halves(-sum(min(spot.net, 0) for spot in self.spots))
        return Halves(-sum(spot.net for spot in self.spots))

    def with_spot(self, number: int, spot: Spot, shoe: Shoe | None = None) -> "Round":
        spots = (*self.spots[:number], spot, *self.spots[number + 1 :])
        return replace(self, spots=spots, shoe=shoe or self.shoe)

    def dealt_a_card_each(self) -> "Round":
        """Deal a card to each spot from the dealer's left, and then a card to the dealer."""
        cards, shoe = self.shoe.draw(len(self.spots) + 1)
        spots = []
        for spot, card in zip(self.spots, cards, strict=False):
            hand = spot.hands[0]
            spots.append(spot.with_hands(0, Hand((*hand.cards, card), hand.stake)))
        return replace(self, spots=tuple(spots), shoe=shoe, dealer=(*self.dealer, cards[-1]))

    def dealer_draws(self) -> "Round":
        """Deal the dealer another card."""
        cards, shoe = self.shoe.draw(1)
        return replace(self, dealer=self.dealer + cards, shoe=shoe)

    def hand_draws(self, number: int, index: int, *, raised: Halves = NOTHING, stood: bool = False) -> "Round":
        """Deal a card to the hand at `index` of spot `number`, and perhaps raise its stake or stand it."""
        spot = self.spots[number]
        hand = spot.hands[index]
        cards, shoe = self.shoe.draw(1)
        raises = (*hand.raises, raised) if raised else hand.raises
        hand = Hand(hand.cards + cards, hand.stake, raises, stood)
        return self.with_spot(number, spot.with_hands(index, hand), shoe)

    def hand_splits(self, number: int, index: int) -> "Round":
        """Split the pair at `index` of spot `number` into two hands, and deal each a second card."""
        spot = self.spots[number]
        hand = spot.hands[index]
        seconds, shoe = self.shoe.draw(2)
        parts = (Hand(cards, hand.stake) for cards in zip(hand.cards, seconds, strict=True))
        return self.with_spot(number, spot.with_hands(index, *parts), shoe)

    def with_hand(self, number: int, index: int, hand: Hand) -> "Round":
        return self.with_spot(number, self.spots[number].with_hands(index, hand))
