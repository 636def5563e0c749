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
_SHOES_AT_ONCE = 512
"""Few enough for the work to stay in the processor's cache."""


@dataclass(frozen=True, slots=True)
class _Bags:
    """The bags of one size."""

    parents: Ints
    """For each, a bag of the size before that lacks one of its cards."""
    cards: Ints
    copies: Ints
    """That card, and how many of it the parent holds."""
    endings: Floats
    """By total, then by last card: how many orders end so. An eleventh entry counts the copies already drawn."""


def final_totals(shoes: Ints, up: int, hits_soft_17: bool) -> Floats:
    """For each shoe, the chance of no blackjack together with a total of 17, 18, 19, 20 or 21, or a bust."""
    sizes = _bags(up, hits_soft_17)
    parts = [_standing(shoes[start : start + _SHOES_AT_ONCE], sizes) for start in range(0, len(shoes), _SHOES_AT_ONCE)]
    stands = np.concatenate(parts)
    return np.column_stack([stands, no_blackjack(shoes, up) - stands.sum(1)])


def hole_card_for_blackjack(up: int) -> int | None:
    return {ACE: TEN, TEN: ACE}.get(up)


def no_blackjack(shoes: Ints, up: int) -> Floats:
    hole = hole_card_for_blackjack(up)
    return np.ones(shoes.shape[:-1]) if hole is None else np.asarray(1 - shoes[..., hole] / shoes.sum(-1))


def _standing(shoes: Ints, sizes: list[_Bags]) -> Floats:
    counts = np.ascontiguousarray(shoes.T, dtype=float)
    left = counts.sum(0)
    chances = np.ones((1, len(shoes)))
    sums = np.zeros((_TOTALS * 11, len(shoes)))
    for size, bags in enumerate(sizes):
        if size:
            factors = counts[bags.cards]
            factors -= bags.copies[:, None]
            chances = chances[bags.parents]
            chances *= factors
        chances *= 1 / np.maximum(left - size, 1)  # The divisor of the next card, whichever that is.
        sums += bags.endings @ chances
    by_card = sums.reshape(_TOTALS, 11, -1)
    return np.asarray(np.einsum("tcs,cs->st", by_card[:, :10], counts) - by_card[:, 10].T)


@cache
def _bags(up: int, hits_soft_17: bool) -> list[_Bags]:
    sizes: list[_Bags] = []
    orders: dict[tuple[int, ...], int] = {(): 1}
    origins = [(0, 0, 0)]
    while orders:
        endings = np.zeros((_TOTALS, 11, len(orders)))
        larger: dict[tuple[int, ...], int] = {}
        larger_origins = []
        for row, (bag, ways) in enumerate(orders.items()):
            so_far, has_ace = up + 1 + sum(bag) + len(bag), up == ACE or ACE in bag
            for card in range(min(10, 21 - so_far)):
                hard = so_far + card + 1
                soft = (has_ace or card == ACE) and hard <= 11
                total = hard + 10 * soft
                if total < 17 or (total == 17 and soft and hits_soft_17):
                    grown = tuple(sorted((*bag, card)))
                    if grown not in larger:
                        larger_origins.append((row, card, bag.count(card)))
                    larger[grown] = larger.get(grown, 0) + ways
                elif bag or total != 21:
                    endings[total - 17, card, row] = ways
                    endings[total - 17, 10, row] += ways * bag.count(card)
        parents, cards, copies = np.array(origins).T
        sizes.append(_Bags(parents, cards, copies, endings.reshape(-1, len(orders))))
        orders, origins = larger, larger_origins
    return sizes
