"""Counters. People stake whole ones, and whatever is won, lost or held is an integer of halves."""

from typing import NewType

from bot.language.phrases import Phrase

Counters = NewType("Counters", int)
Halves = NewType("Halves", int)

WHOLE, NOTHING = Halves(2), Halves(0)
MOST_COUNTERS = Counters(1_000_000)
"""The largest pile or stake."""


def halves(counters: Counters) -> Halves:
    return Halves(counters * WHOLE)


def whole(amount: Halves) -> Counters:
    """Without any odd half."""
    return Counters(amount // WHOLE)


def added(*amounts: Halves) -> Halves:
    return Halves(sum(amounts))


def negated(amount: Halves) -> Halves:
    return Halves(-amount)


def as_number(amount: Halves) -> int | float:
    return amount / WHOLE if amount % WHOLE else whole(amount)


def plain(amount: Halves) -> Phrase:
    """3 is "1½", and -1 is "−½"."""
    return _written("−" if amount < 0 else "", amount)


def signed(amount: Halves) -> Phrase:
    return _written("+", amount) if amount > 0 else plain(amount)


def _written(sign: str, amount: Halves) -> Phrase:
    counters, half = divmod(abs(amount), WHOLE)
    return Phrase(lambda language: f"{sign}{language.say(counters) if counters or not half else ''}{'½' * half}")
