"""Counters. People stake whole ones; everything that is won, lost or stored is an integer of halves."""

WHOLE = 2
"""Halves in a counter."""

MOST_COUNTERS = 1_000_000
"""The largest pile or stake."""


def as_number(halves: int) -> int | float:
    return halves / WHOLE if halves % WHOLE else halves // WHOLE


def plain(halves: int) -> str:
    """3 is "1½", and -1 is "−½"."""
    whole, half = divmod(abs(halves), WHOLE)
    digits = f"{whole:,}" if whole or not half else ""
    return f"{'−' if halves < 0 else ''}{digits}{'½' if half else ''}"


def signed(halves: int) -> str:
    return f"+{plain(halves)}" if halves > 0 else plain(halves)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
