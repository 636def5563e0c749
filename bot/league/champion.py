"""Who is a week's champion, and who leads until then."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

LEAST_ROUNDS = 10


class Contender(NamedTuple):
    """Someone on a week's main board."""

    player: int
    net: int
    rounds: int


def champions(contenders: Iterable[Contender]) -> list[int]:
    """The best of those with enough rounds and a net gain. A tie shares the title."""
    eligible = [one for one in contenders if not rounds_needed(one.rounds) and one.net > 0]
    best = max((one.net for one in eligible), default=0)
    return [one.player for one in eligible if one.net == best]


def rounds_needed(played: int) -> int:
    return max(LEAST_ROUNDS - played, 0)


def new_leader(scores: Mapping[int, int], changes: Mapping[int, int]) -> int | None:
    """Who is alone at the top with a gain, and was not before these changes to the scores."""

    def leader(board: Mapping[int, int]) -> int | None:
        best = max(board.values(), default=0)
        top = [player for player, net in board.items() if net == best]
        return top[0] if best > 0 and len(top) == 1 else None

    before = {player: net - changes.get(player, 0) for player, net in scores.items()}
    return leader(scores) if leader(scores) != leader(before) else None
