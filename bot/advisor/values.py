"""This module works out what standing, hitting and doubling are worth on every hand, from 21 downward.

Each value is the payoff times the chance that the dealer has no blackjack. That stays a plain sum over the player's
draws, and one division at the end accounts for the peek.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.advisor import dealer
from bot.advisor.hands import ACE, KEYS, ONE_OF, Floats, Hands, Ints, full_shoe, hands
from bot.engine.rules import PAYOUTS, Rules

_PAYOFFS = np.sign(np.arange(22)[:, None] - np.array([17, 18, 19, 20, 21, -1])).astype(float)
"""Each row says what a total wins against the dealer's 17, 18, 19, 20, 21 and bust."""


class Basis(NamedTuple):
    """A basis has just the rules that shape a hand's value, so that tables which differ in others share their sums."""

    decks: int
    hits_soft_17: bool
    charlie_pays: float
    """This is what a Charlie (five cards of 21 or less) wins on each unit staked, or 0 if there are no Charlies."""
    twenty_one_wins: bool
    doubles_up_to: int
    """A hand may double on at most this many cards."""
    double_after_split: bool
    hit_split_aces: bool
    max_hands: int
    resplit_aces: bool

    @classmethod
    def of(cls, rules: Rules) -> "Basis":
        if rules.points:
            doubles_up_to = 0
        elif rules.double_any_cards:
            doubles_up_to = 21
        else:
            doubles_up_to = 2
        return cls(
            decks=rules.decks_for(1),
            hits_soft_17=rules.dealer_hits_soft_17,
            charlie_pays=PAYOUTS.get(rules.charlie_pays, 0),
            twenty_one_wins=rules.twenty_one_wins,
            doubles_up_to=doubles_up_to,
            double_after_split=rules.double_after_split,
            hit_split_aces=rules.hit_split_aces,
            max_hands=1 if rules.points else rules.max_hands,
            resplit_aces=rules.resplit_aces,
        )

    def most_hands(self, pair: int) -> int:
        """Return the most hands that a seat can make by splitting and resplitting this card."""
        if pair == ACE and not self.resplit_aces:
            return min(self.max_hands, 2)
        return self.max_hands

    def most_cards(self, pair: int | None) -> int:
        """Return the most cards that a hand can hold. `pair` is the card that was split, or None if none was."""
        if pair == ACE and not self.hit_split_aces:
            return 2
        return 5 if self.charlie_pays else 21


@dataclass(frozen=True, slots=True)
class Values:
    """These arrays give each move's worth, by shoe and then by the hand's row in `hands`.

    An unsplit hand has one shoe. A split hand has several, and the Nth lacks N more of the pair's card.
    """

    hands: Hands
    stand: Floats
    hit: Floats
    doubled_stake: Floats
    """This is what the first stake makes on a double. A Charlie pays more on the first stake than on the raise."""
    doubled_raise: Floats
    """This is what each unit that a double adds makes."""
    best: Floats
    """This is the best of standing, hitting and doubling, as far as the rules allow them."""


@lru_cache(maxsize=64)
def unsplit(basis: Basis, up: int) -> Values:
    """Return the values of every hand that has not been split, against an up card."""
    return _solve(basis, up, None, shoes=1)


@lru_cache(maxsize=320)
def after_split(basis: Basis, up: int, pair: int) -> Values:
    """Return the values of every hand that starts with one card of a split pair, against an up card."""
    # The longest run of resplits looks at this many shoes: see splits.py.
    return _solve(basis, up, pair, shoes=2 * basis.most_hands(pair) - 3)


def _solve(basis: Basis, up: int, pair: int | None, shoes: int) -> Values:
    """Work out the values of every hand in so many shoes. `pair` is the card that was split, or None if none was."""
    most_cards = basis.most_cards(pair)
    graph = hands(pair, most_cards)
    gone = _cards_gone(graph, pair, shoes)
    left = (full_shoe(basis.decks) - ONE_OF[up] - gone).clip(min=0)
    draws = left / left.sum(-1, keepdims=True)

    # Many hands leave the same cards, so the dealer's totals are worked out once for each distinct remainder.
    _, distinct, which_distinct = np.unique((gone @ KEYS).ravel(), return_index=True, return_inverse=True)
    distinct_totals = dealer.final_totals(left.reshape(-1, 10)[distinct], up, basis.hits_soft_17)
    totals = distinct_totals[which_distinct].reshape(shoes, -1, 6)
    no_blackjack = totals.sum(-1)
    stand = (totals * _PAYOFFS[graph.totals]).sum(-1)

    charlie = (graph.sizes == 5) & bool(basis.charlie_pays)
    wins_at_once = charlie | ((graph.totals == 21) & basis.twenty_one_wins)
    # These are what a hand that takes no more cards makes on a double's raise, and on its first stake.
    ends_raise = np.where(wins_at_once, no_blackjack, stand)
    ends_stake = np.where(charlie, no_blackjack * basis.charlie_pays, ends_raise)
    finished = (graph.totals == 21) | (graph.sizes == most_cards)
    may_double = (graph.sizes <= basis.doubles_up_to) & (pair is None or basis.double_after_split)

    survives = draws * (graph.after >= 0)

    def drawing(values: Floats, rows: slice = slice(None)) -> Floats:
        """Return what these hands get from `values` on average after one more card, counting a bust as 0."""
        return np.asarray(np.einsum("shc,shc->sh", survives[:, rows], values[:, graph.after[rows]]))

    # A draw leaves the chance of no blackjack the same on average, so the busts have whatever the rest do not.
    busting = drawing(no_blackjack) - no_blackjack
    doubled_stake = drawing(ends_stake) + busting
    doubled_raise = drawing(ends_raise) + busting
    best = np.where(may_double & ~finished, np.maximum(stand, doubled_stake + doubled_raise), ends_stake)
    hit = busting.copy()
    for rows in graph.levels:
        hit[:, rows] += drawing(best, rows)
        best[:, rows] = np.where(finished[rows], best[:, rows], np.maximum(best[:, rows], hit[:, rows]))
    return Values(graph, stand, hit, doubled_stake, doubled_raise, best)


def _cards_gone(graph: Hands, pair: int | None, shoes: int) -> Ints:
    """Count the cards that the seat has taken, by shoe and then by hand."""
    if pair is None:
        return graph.counts[None]
    in_other_hands = np.arange(1, shoes + 1)[:, None, None] * ONE_OF[pair]
    return np.asarray(graph.counts + in_other_hands)
