"""This module defines what a check finds."""

from typing import NamedTuple

FIX = "FIX"


class Finding(NamedTuple):
    """A finding is one line of the report, with the mark that is printed before it."""

    words: str
    mark: str = "ok"


def fault(words: str) -> Finding:
    """Make a finding that the host must act on, and that fails the check."""
    return Finding(words, FIX)


def counted(count: int, thing: str) -> str:
    """Write a number of things in English, such as "1 server" or "2 servers"."""
    return f"{count:,} {thing}" if count == 1 else f"{count:,} {thing}s"
