"""Every hand that is not bust, as a graph that is the same for all rules and shoes."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

ACE, TEN = 0, 9
PIPS = np.arange(1, 11)
ONE_OF = np.eye(10, dtype=np.int64)
KEYS = 32 ** np.arange(10, dtype=np.int64)
"""A bag of cards has the sum of its cards' keys as its own."""


@dataclass(frozen=True, slots=True)
class Hands:
    """Rows in order of hard total."""

    counts: Ints
    sizes: Ints
    totals: Ints
    after: Ints
    """The row that each card leads to, or -1 where there is none."""
    levels: list[slice]
    """The rows of each hard total, highest first, so that a hand comes after all that it can become."""
    rows: dict[int, int]

    def row(self, cards: list[int]) -> int:
        return self.rows[sum(32**card for card in cards)]


def full_shoe(decks: int) -> Ints:
    return np.array([4 * decks] * 9 + [16 * decks])


@cache
def hands(holding: int | None, most_cards: int) -> Hands:
    """The hands of at most so many cards, or just those that hold a certain card."""
    counts = np.zeros((1, 10), np.int64) if holding is None else ONE_OF[[holding]]
    for card in reversed(range(10)):  # The high cards first, while they leave few hands.
        most = np.minimum((21 - counts @ PIPS) // PIPS[card], most_cards - counts.sum(1))
        rows, copies = np.nonzero(np.arange(22) <= most[:, None])
        counts = counts[rows]
        counts[:, card] += copies
    counts = counts[np.lexsort((counts @ KEYS, counts @ PIPS))]
    hard, keys = counts @ PIPS, counts @ KEYS
    order, wanted = np.argsort(keys), keys[:, None] + KEYS
    nearest = order[np.searchsorted(keys, wanted, sorter=order).clip(max=len(keys) - 1)]
    bounds = np.searchsorted(hard, np.arange(23))
    return Hands(
        counts,
        sizes=counts.sum(1),
        totals=np.where((counts[:, ACE] > 0) & (hard <= 11), hard + 10, hard),
        after=np.where(keys[nearest] == wanted, nearest, -1),
        levels=[slice(start, stop) for start, stop in pairwise(bounds) if start < stop][::-1],
        rows=dict(zip(keys.tolist(), range(len(keys)), strict=True)),
    )
