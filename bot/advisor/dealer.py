"""This module works out the chances of the dealer's final totals, for thousands of shoes at once.

A bag is the cards that the dealer has drawn, in no order. All orders of one bag are equally likely, and that chance is
a product of the shoe's counts. So the bags on which the dealer still draws are listed once, with their number of
orders, and each shoe costs one product for each bag.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from bot.advisor.hands import ACE, TEN, Floats, Ints

_TOTALS = 5
"""The dealer can stand on five totals, from 17 to 21."""
_COPIES = 10
"""In `_Bags.endings`, this entry follows those of the ten cards."""
_SHOES_AT_ONCE = 256
"""A batch of this many shoes is small enough to stay in the processor's cache."""


@dataclass(frozen=True, slots=True)
class _Bags:
    """These arrays have a row for each bag on which the dealer still draws, from the empty bag to the largest."""

    sizes: list[slice]
    """Each slice covers the rows of the bags of one size."""
    parents: Ints
    """A bag's parent is the row of a bag that has the same cards but one."""
    cards: Ints
    """This is the card that each bag has more than its parent."""
    copies: Floats
    """The parent already holds this many of that card."""
    endings: Floats
    """By total and last card, this counts the orders of each bag that end so.

    Each total has an eleventh entry: the sum of those orders, each times the copies of its last card already drawn.
    """


def final_totals(shoes: Ints, up: int, hits_soft_17: bool) -> Floats:
    """Return each shoe's chances that the dealer ends on 17, 18, 19, 20 or 21, or busts.

    A blackjack is left out, so a shoe's six chances add up to its chance of no blackjack.
    """
    bags = _bags(up, hits_soft_17)
    batches = (shoes[start : start + _SHOES_AT_ONCE] for start in range(0, len(shoes), _SHOES_AT_ONCE))
    stands = np.concatenate([_standing_chances(batch, bags) for batch in batches])
    busts = no_blackjack(shoes, up) - stands.sum(1)
    return np.column_stack([stands, busts])


def hole_card_for_blackjack(up: int) -> int | None:
    """Return the hole card that would make a blackjack with this up card, or None if no card would."""
    return {ACE: TEN, TEN: ACE}.get(up)


def no_blackjack(shoes: Ints, up: int) -> Floats:
    """Return each shoe's chance that the dealer has no blackjack."""
    hole = hole_card_for_blackjack(up)
    if hole is None:
        return np.ones(shoes.shape[:-1])
    return np.asarray(1 - shoes[..., hole] / shoes.sum(-1))


def _standing_chances(shoes: Ints, bags: _Bags) -> Floats:
    """Return each shoe's chances that the dealer stands on each total from 17 to 21, without a blackjack."""
    counts = np.ascontiguousarray(shoes.T, dtype=float)
    # A bag's chance is kept divided by the cards that it leaves, ready for the next card, whichever that is.
    cards_left = counts.sum(0) - np.arange(len(bags.sizes))[:, None]
    divisors = 1 / np.maximum(cards_left, 1)
    chances = counts[bags.cards]
    chances -= bags.copies[:, None]
    chances[0] = divisors[0]
    for rows, divisor in zip(bags.sizes[1:], divisors[1:], strict=True):
        chances[rows] *= chances[bags.parents[rows]]
        chances[rows] *= divisor
    by_card = (bags.endings @ chances).reshape(_TOTALS, 11, -1)
    # The last card can be any copy in the shoe, less the copies that the bag has taken.
    with_every_copy = np.einsum("tcs,cs->st", by_card[:, :_COPIES], counts)
    return np.asarray(with_every_copy - by_card[:, _COPIES].T)


@cache
def _bags(up: int, hits_soft_17: bool) -> _Bags:
    """List every bag on which the dealer still draws, growing the bags one card at a time from the empty bag."""
    sizes: list[slice] = []
    ends: list[tuple[int, int, int, int, int]] = []
    orders: dict[tuple[int, ...], int] = {(): 1}  # This counts the orders of each bag of the present size.
    origins = [(0, 0, 0)]  # Each bag's row has its parent, its added card, and the parent's copies of that card.
    while orders:
        first_row = len(origins) - len(orders)
        sizes.append(slice(first_row, len(origins)))
        larger: dict[tuple[int, ...], int] = {}
        for row, (bag, ways) in enumerate(orders.items(), first_row):
            so_far = up + 1 + sum(bag) + len(bag)  # Each card's value is its index plus one.
            has_ace = up == ACE or ACE in bag
            for card in range(min(10, 21 - so_far)):
                hard = so_far + card + 1
                soft = (has_ace or card == ACE) and hard <= 11
                total = hard + 10 if soft else hard
                if total < 17 or (total == 17 and soft and hits_soft_17):
                    grown = tuple(sorted((*bag, card)))
                    if grown not in larger:
                        origins.append((row, card, bag.count(card)))
                    larger[grown] = larger.get(grown, 0) + ways
                elif bag or total != 21:  # A blackjack is left out.
                    ends.append((total - 17, card, row, ways, bag.count(card)))
        orders = larger
    parents, cards, copies = np.array(origins).T
    endings = _tabulate_endings(np.array(ends), len(origins))
    return _Bags(sizes, parents, cards, copies.astype(float), endings)


def _tabulate_endings(ends: Ints, bag_count: int) -> Floats:
    """Build `_Bags.endings` from a row for each way in which a bag and one more card make the dealer stand."""
    total, card, bag, ways, copies = ends.T
    endings = np.zeros((_TOTALS, 11, bag_count))
    endings[total, card, bag] = ways
    np.add.at(endings, (total, _COPIES, bag), ways * copies)
    return endings.reshape(-1, bag_count)
