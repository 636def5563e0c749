"""Which rounds count, and on which boards."""

from typing import NamedTuple

from bot import presets
from bot.engine.rules import Rules
from bot.engine.table.state import SeatedRound, Terms

MAIN = "main"
"""The board that decides the champion. Every other is named after a rule set."""


class Count(NamedTuple):
    """How one seat's result counts."""

    counted: bool
    """On its rule set's board, and in the player's record."""
    ranked: bool

    def boards(self, rules: Rules) -> list[str]:
        return [board for board, counts in ((rules.name, self.counted), (MAIN, self.ranked)) if counts]


def count(terms: Terms, dealt: SeatedRound, *, benched: bool) -> Count:
    """Against a person nothing counts, since friends could feed each other."""
    counted = dealt.dealer is None and not terms.rules.points and not benched
    return Count(counted, counted and terms.ranked)


def board_names() -> list[str]:
    """The main one first."""
    return [MAIN, *(rules.name for rules in presets.played_for_counters())]
