"""This module values a split, resplitting whenever that is allowed (Eric Farmer's "CDP" convention).

Each hand's second card either matches the pair or does not. The hands' values add up, and a card that does not match
is any card less one that does. So by inclusion and exclusion, the whole is a weighted sum of single hands' values in
shoes that differ only in how many of the pair's card they lack.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import comb

from bot.advisor.values import Basis, after_split


def split_value(basis: Basis, up: int, pair: int, *, matches: int, others: int = 0) -> float:
    """Return what splitting a pair is worth, times the chance that the dealer has no blackjack.

    The shoe holds `matches` cards that would make the pair again, and the seat has `others` hands besides this one.
    """
    values = after_split(basis, up, pair)
    any_second = values.hit[others:, values.hands.row([pair])].tolist()
    paired = values.best[others:, values.hands.row([pair, pair])].tolist()
    cards = 52 * basis.decks - 3 - others
    worth = 0.0
    chance = 1.0  # This is the chance of drawing `gone` matching cards in a row.
    for gone, (of_any, of_unmatched) in enumerate(_weights(basis.most_hands(pair) - others)):
        match = max(matches - gone, 0) / (cards - gone)
        unmatched_second = any_second[gone] - match * paired[gone]
        worth += chance * (of_any * any_second[gone] + of_unmatched * unmatched_second)
        chance *= match
    return worth


@cache
def _weights(most_hands: int) -> list[tuple[int, int]]:
    """Return two weights in the sum for each number of matching cards that the shoe lacks.

    The first is for a hand with any second card, and the other for a hand whose second card does not match.
    """
    of_any = Counter[int]()
    of_unmatched = Counter[int]()
    for matched, unmatched, waiting in _courses(most_hands):
        for also in range(unmatched + 1):
            of_any[matched + also] += waiting * (-1) ** also * comb(unmatched, also)
        for also in range(unmatched):
            of_unmatched[matched + also] += unmatched * (-1) ** also * comb(unmatched - 1, also)
    return [(of_any[gone], of_unmatched[gone]) for gone in range(2 * most_hands - 3)]


def _courses(most_hands: int, matched: int = 0, unmatched: int = 0) -> Iterator[tuple[int, int, int]]:
    """Yield each way in which second cards can fall until no resplit is possible.

    A way is three counts: the cards that matched, the cards that did not, and the hands still waiting for a card.
    """
    waiting = 2 + matched - unmatched
    if not waiting or 2 + matched == most_hands:
        yield matched, unmatched, waiting
    else:
        yield from _courses(most_hands, matched + 1, unmatched)
        yield from _courses(most_hands, matched, unmatched + 1)
