"""What standing, hitting and doubling are worth on every hand, filled in from 21 downward.

Each value is the payoff times the chance that the dealer has no blackjack. That stays a plain sum over the player's
draws, and one division at the end accounts for the peek.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bot.advisor import dealer
from bot.advisor.hands import ACE, KEYS, ONE_OF, Floats, Hands, full_shoe, hands
from bot.engine.rules import PAYOUTS, Rules

# What a total wins against the dealer's 17, 18, 19, 20, 21 and bust.
_PAYOFFS = np.sign(np.arange(22)[:, None] - np.array([17, 18, 19, 20, 21, -1])).astype(float)


class Basis(NamedTuple):
    """Just the rules that shape a hand's value, so that tables which differ in others share their sums."""

    decks: int
    hits_soft_17: bool
    charlie_pays: float
    twenty_one_wins: bool
    doubles_up_to: int
    """The most cards on which a hand may double."""
    double_after_split: bool
    hit_split_aces: bool
    max_hands: int
    resplit_aces: bool

    @classmethod
    def of(cls, rules: Rules) -> "Basis":
        return cls(
            rules.decks_for(1),
            rules.dealer_hits_soft_17,
            PAYOUTS.get(rules.charlie_pays, 0),
            rules.twenty_one_wins,
            0 if rules.points else 21 if rules.double_any_cards else 2,
            rules.double_after_split,
            rules.hit_split_aces,
            1 if rules.points else rules.max_hands,
            rules.resplit_aces,
        )

    def most_hands(self, pair: int) -> int:
        return min(self.max_hands, 2) if pair == ACE and not self.resplit_aces else self.max_hands


@dataclass(frozen=True, slots=True)
class Values:
    """By shoe, then by hand. An unsplit hand has one shoe; a split hand's Nth lacks N more of the pair's card."""

    hands: Hands
    stand: Floats
    hit: Floats
    doubled_stake: Floats
    """What the first stake makes on a double. A Charlie pays it more than it pays the raise."""
    doubled_raise: Floats
    best: Floats
    """Of these three, as far as the rules allow them."""


@lru_cache(maxsize=64)
def unsplit(basis: Basis, up: int) -> Values:
    return _solve(basis, up, None, shoes=1)


@lru_cache(maxsize=320)
def after_split(basis: Basis, up: int, pair: int) -> Values:
    # The longest run of resplits looks at this many shoes: see splits.py.
    return _solve(basis, up, pair, shoes=2 * basis.most_hands(pair) - 3)


def _solve(basis: Basis, up: int, pair: int | None, shoes: int) -> Values:
    one_card_each = pair == ACE and not basis.hit_split_aces
    most_cards = 2 if one_card_each else 5 if basis.charlie_pays else 21
    graph = hands(pair, most_cards)
    gone = graph.counts[None] if pair is None else graph.counts + np.arange(1, shoes + 1)[:, None, None] * ONE_OF[pair]
    left = (full_shoe(basis.decks) - ONE_OF[up] - gone).clip(min=0)
    draws = left / left.sum(-1, keepdims=True)

    _, firsts, originals = np.unique((gone @ KEYS).ravel(), return_index=True, return_inverse=True)
    totals = dealer.final_totals(left.reshape(-1, 10)[firsts], up, basis.hits_soft_17)[originals].reshape(shoes, -1, 6)
    no_blackjack = totals.sum(-1)
    stand = (totals * _PAYOFFS[graph.totals]).sum(-1)

    charlie = (graph.sizes == 5) & bool(basis.charlie_pays)
    ends_raise = np.where(charlie | ((graph.totals == 21) & basis.twenty_one_wins), no_blackjack, stand)
    ends_stake = np.where(charlie, no_blackjack * basis.charlie_pays, ends_raise)
    finished = (graph.totals == 21) | (graph.sizes == most_cards)
    may_double = (graph.sizes <= basis.doubles_up_to) & (pair is None or basis.double_after_split)

    survives = draws * (graph.after >= 0)

    def drawing(values: Floats, rows: slice = slice(None)) -> Floats:
        return np.asarray(np.einsum("shc,shc->sh", survives[:, rows], values[:, graph.after[rows]]))

    # A draw leaves the chance of no blackjack the same on average, so the busts have whatever the rest do not.
    busting = drawing(no_blackjack) - no_blackjack
    doubled_stake, doubled_raise = drawing(ends_stake) + busting, drawing(ends_raise) + busting
    best = np.where(may_double & ~finished, np.maximum(stand, doubled_stake + doubled_raise), ends_stake)
    hit = busting.copy()
    for rows in graph.levels:
        hit[:, rows] += drawing(best, rows)
        best[:, rows] = np.where(finished[rows], best[:, rows], np.maximum(best[:, rows], hit[:, rows]))
    return Values(graph, stand, hit, doubled_stake, doubled_raise, best)
