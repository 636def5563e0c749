"""Who is a week's champion."""

from collections.abc import Iterable
from typing import NamedTuple

LEAST_ROUNDS = 10


class Contender(NamedTuple):
    """Someone on a week's main board."""

    player: int
    net: int
    rounds: int


def champions(contenders: Iterable[Contender]) -> list[int]:
    """The best of those with enough rounds and a net gain. A tie shares the title."""
    eligible = [one for one in contenders if one.rounds >= LEAST_ROUNDS and one.net > 0]
    best = max((one.net for one in eligible), default=0)
    return [one.player for one in eligible if one.net == best]
