"""This module lists every hand that is not bust, as a graph that is the same for all rules and shoes."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

ACE = 0
TEN = 9
PIPS = np.arange(1, 11)
"""This gives each card's value, with an ace as 1."""
ONE_OF = np.eye(10, dtype=np.int64)
"""`ONE_OF[card]` has the counts of a hand that holds just that card."""
KEYS = 32 ** np.arange(10, dtype=np.int64)
"""Each card has a key, and a hand's key is the sum of the keys of its cards."""


@dataclass(frozen=True, slots=True)
class Hands:
    """These arrays have a row for each hand, in order of hard total."""

    counts: Ints
    """This says how many of each card a hand holds."""
    sizes: Ints
    totals: Ints
    """A total counts an ace as 11 where that does not bust the hand."""
    after: Ints
    """This gives the row that each card leads to, or -1 if the hand would be bust or have too many cards."""
    levels: list[slice]
    """Each slice has the rows of one hard total, highest first, so that a hand comes after all that it can become."""
    rows: dict[int, int]
    """This gives a hand's row by its key."""

    def row(self, cards: list[int]) -> int:
        """Return the row of the hand that holds these cards."""
        return self.rows[sum(32**card for card in cards)]


def full_shoe(decks: int) -> Ints:
    """Return how many of each card there are in so many decks."""
    return np.array([4 * decks] * 9 + [16 * decks])


@cache
def hands(holding: int | None, most_cards: int) -> Hands:
    """Build the graph of the hands of at most so many cards. With `holding`, include only hands that have that card."""
    counts = _every_hand(holding, most_cards)
    hard = counts @ PIPS
    keys = counts @ KEYS
    is_soft = (counts[:, ACE] > 0) & (hard <= 11)
    bounds = np.searchsorted(hard, np.arange(23))
    levels = [slice(start, stop) for start, stop in pairwise(bounds) if start < stop]
    return Hands(
        counts,
        sizes=counts.sum(1),
        totals=np.where(is_soft, hard + 10, hard),
        after=_rows_after_each_card(keys),
        levels=levels[::-1],
        rows={key: row for row, key in enumerate(keys.tolist())},
    )


def _every_hand(holding: int | None, most_cards: int) -> Ints:
    """Return the counts of each card in every such hand that is not bust, in order of hard total."""
    counts = np.zeros((1, 10), np.int64) if holding is None else ONE_OF[[holding]]
    for card in reversed(range(10)):  # The high cards go first, since they keep the list short for longest.
        room_in_points = (21 - counts @ PIPS) // PIPS[card]
        room_in_cards = most_cards - counts.sum(1)
        most_copies = np.minimum(room_in_points, room_in_cards)
        rows, copies = np.nonzero(np.arange(22) <= most_copies[:, None])
        counts = counts[rows]
        counts[:, card] += copies
    order = np.lexsort((counts @ KEYS, counts @ PIPS))
    return counts[order]


def _rows_after_each_card(keys: Ints) -> Ints:
    """Return, for each hand and each card, the row of the hand with that card added, or -1 if it has no row."""
    order = np.argsort(keys)
    wanted = keys[:, None] + KEYS
    places = np.searchsorted(keys, wanted, sorter=order).clip(max=len(keys) - 1)
    nearest = order[places]
    return np.where(keys[nearest] == wanted, nearest, -1)
