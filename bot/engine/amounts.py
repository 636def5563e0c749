"""Counters. People stake whole ones; everything that is won, lost or stored is an integer of halves."""

from bot.language.phrases import Phrase

WHOLE = 2
"""Halves in a counter."""

MOST_COUNTERS = 1_000_000
"""The largest pile or stake."""


def as_number(halves: int) -> int | float:
    return halves / WHOLE if halves % WHOLE else halves // WHOLE


def plain(halves: int) -> Phrase:
    """3 is "1½", and -1 is "−½"."""
    return _written("−" if halves < 0 else "", halves)


def signed(halves: int) -> Phrase:
    return _written("+", halves) if halves > 0 else plain(halves)


def _written(sign: str, halves: int) -> Phrase:
    whole, half = divmod(abs(halves), WHOLE)
    return Phrase(lambda language: f"{sign}{language.say(whole) if whole or not half else ''}{'½' * half}")
