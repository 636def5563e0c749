"""The chances of the dealer's final totals, for thousands of shoes at once.

All orders of one bag of cards are equally likely, and that chance is a product of the shoe's counts. So the bags on
which the dealer still draws are listed once, with their number of orders, and each shoe costs one product a bag.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from bot.advisor.hands import ACE, TEN, Floats, Ints

_TOTALS = 5
"""17 to 21."""
_SHOES_AT_ONCE = 256
"""Few enough for the work to stay in the processor's cache."""


@dataclass(frozen=True, slots=True)
class _Bags:
    """Rows in order of size, the empty bag first."""

    sizes: list[slice]
    parents: Ints
    """For each, a bag of the size before that lacks one of its cards."""
    cards: Ints
    copies: Floats
    """That card, and how many of it the parent holds."""
    endings: Floats
    """By total, then by last card: how many orders end so. An eleventh entry counts the copies already drawn."""


def final_totals(shoes: Ints, up: int, hits_soft_17: bool) -> Floats:
    """For each shoe, the chance of no blackjack together with a total of 17, 18, 19, 20 or 21, or a bust."""
    bags = _bags(up, hits_soft_17)
    parts = [_standing(shoes[start : start + _SHOES_AT_ONCE], bags) for start in range(0, len(shoes), _SHOES_AT_ONCE)]
    stands = np.concatenate(parts)
    return np.column_stack([stands, no_blackjack(shoes, up) - stands.sum(1)])


def hole_card_for_blackjack(up: int) -> int | None:
    return {ACE: TEN, TEN: ACE}.get(up)


def no_blackjack(shoes: Ints, up: int) -> Floats:
    hole = hole_card_for_blackjack(up)
    return np.ones(shoes.shape[:-1]) if hole is None else np.asarray(1 - shoes[..., hole] / shoes.sum(-1))


def _standing(shoes: Ints, bags: _Bags) -> Floats:
    counts = np.ascontiguousarray(shoes.T, dtype=float)
    # A bag's chance is kept divided by the cards that it leaves, ready for the next card, whichever that is.
    divisors = 1 / np.maximum(counts.sum(0) - np.arange(len(bags.sizes))[:, None], 1)
    chances = counts[bags.cards]
    chances -= bags.copies[:, None]
    chances[0] = divisors[0]
    for rows, divisor in zip(bags.sizes[1:], divisors[1:], strict=True):
        chances[rows] *= chances[bags.parents[rows]]
        chances[rows] *= divisor
    by_card = (bags.endings @ chances).reshape(_TOTALS, 11, -1)
    return np.asarray(np.einsum("tcs,cs->st", by_card[:, :10], counts) - by_card[:, 10].T)


@cache
def _bags(up: int, hits_soft_17: bool) -> _Bags:
    sizes: list[slice] = []
    ends: list[tuple[int, int, int, int, int]] = []
    orders: dict[tuple[int, ...], int] = {(): 1}
    origins = [(0, 0, 0)]
    while orders:
        sizes.append(slice(len(origins) - len(orders), len(origins)))
        larger: dict[tuple[int, ...], int] = {}
        for row, (bag, ways) in enumerate(orders.items(), sizes[-1].start):
            so_far, has_ace = up + 1 + sum(bag) + len(bag), up == ACE or ACE in bag
            for card in range(min(10, 21 - so_far)):
                hard = so_far + card + 1
                soft = (has_ace or card == ACE) and hard <= 11
                total = hard + 10 * soft
                if total < 17 or (total == 17 and soft and hits_soft_17):
                    grown = tuple(sorted((*bag, card)))
                    if grown not in larger:
                        origins.append((row, card, bag.count(card)))
                    larger[grown] = larger.get(grown, 0) + ways
                elif bag or total != 21:
                    ends.append((total - 17, card, row, ways, bag.count(card)))
        orders = larger
    parents, cards, copies = np.array(origins).T
    return _Bags(sizes, parents, cards, copies.astype(float), _tabulated(np.array(ends), len(origins)))


def _tabulated(ends: Ints, bags: int) -> Floats:
    total, card, bag, ways, copies = ends.T
    endings = np.zeros((_TOTALS, 11, bags))
    endings[total, card, bag] = ways
    np.add.at(endings, (total, 10, bag), ways * copies)
    return endings.reshape(-1, bags)
