"""What a check finds."""

from typing import NamedTuple

FIX = "FIX"


class Finding(NamedTuple):
    words: str
    mark: str = "ok"


def fault(words: str) -> Finding:
    """Make a finding that the host must act on, and that fails the check."""
    return Finding(words, FIX)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}" if count == 1 else f"{count:,} {thing}s"
