"""This module counts counters. People stake whole counters, and all that is won, lost or held is in halves."""

from typing import NewType

from bot.language.phrases import Phrase

Counters = NewType("Counters", int)
Halves = NewType("Halves", int)

WHOLE = Halves(2)
NOTHING = Halves(0)
MOST_COUNTERS = Counters(1_000_000)
"""No pile or stake can be larger than this."""


def halves(counters: Counters) -> Halves:
    """Convert whole counters to halves."""
    return Halves(counters * WHOLE)


def whole(amount: Halves) -> Counters:
    """Convert halves to whole counters, rounding down."""
    return Counters(amount // WHOLE)


def added(*amounts: Halves) -> Halves:
    return Halves(sum(amounts))


def negated(amount: Halves) -> Halves:
    return Halves(-amount)


def as_number(amount: Halves) -> int | float:
    """Convert halves to a number of counters, which is a float only if there is an odd half."""
    return amount / WHOLE if amount % WHOLE else whole(amount)


def plain(amount: Halves) -> Phrase:
    """Write an amount with no plus sign: 3 halves are "1½", and -1 is "−½"."""
    return _written("−" if amount < 0 else "", amount)


def signed(amount: Halves) -> Phrase:
    """Write an amount with a plus sign if it is a gain, and a minus sign if it is a loss."""
    return _written("+", amount) if amount > 0 else plain(amount)


def _written(sign: str, amount: Halves) -> Phrase:
    counters, half = divmod(abs(amount), WHOLE)
    fraction = "½" if half else ""
    if half and not counters:
        return Phrase(lambda _: f"{sign}{fraction}")
    return Phrase(lambda language: f"{sign}{language.say(counters)}{fraction}")
