"""Which rounds count, and on which boards."""

from typing import NamedTuple

from bot import presets
from bot.engine.amounts import whole
from bot.engine.table.state import SeatedRound, SeatRanking
from bot.engine.table.terms import Terms
from bot.league.settings import ServerSettings

MAIN = "main"
"""The board that decides the champion. Every other is named after a rule set."""


class Count(NamedTuple):
    """How one seat's result counts."""

    counted: bool
    """On its rule set's board, and in the player's record."""
    ranked: bool

    def boards(self, rules_name: str) -> list[str]:
        return [board for board, on in ((rules_name, self.counted), (MAIN, self.ranked)) if on]


def counts(dealt: SeatedRound, terms: Terms) -> bool:
    """Against a person nothing counts, since friends could feed each other. Nor does it in a cup."""
    return dealt.dealer is None and not (dealt.round.rules.points or terms.cup)


def can_be_ranked(dealt: SeatedRound, terms: Terms, settings: ServerSettings) -> bool:
    """It then is, for each player who has some of their allowance left."""
    return counts(dealt, terms) and settings.ranks(dealt.round.rules)


def has_a_ranked_stake(dealt: SeatedRound, spot: int, terms: Terms, settings: ServerSettings) -> bool:
    """Tell whether a stake is within what a held week allows. One that is made after the deal may be the largest."""
    stake = whole(dealt.round.spots[spot].hands[0].stake) or terms.limits.max_stake
    return settings.held is None or stake <= settings.held.ranking.limits.max_stake


def count(dealt: SeatedRound, terms: Terms, ranking: SeatRanking, *, sitting_out: bool) -> Count:
    counted = counts(dealt, terms) and not sitting_out
    return Count(counted, counted and ranking.ranked)


def board_names() -> list[str]:
    """The main one first."""
    return [MAIN, *(rules.name for rules in presets.played_for_counters())]
