"""This module says which rounds count, and on which boards."""

from typing import NamedTuple

from bot import presets
from bot.engine.amounts import whole
from bot.engine.table.state import SeatedRound, SeatRanking
from bot.engine.table.terms import Terms
from bot.league.settings import ServerSettings

MAIN = "main"
"""The main board decides the champion. Every other board is named after a rule set."""


class Count(NamedTuple):
    """A count says how one seat's result counts."""

    counted: bool
    """A counted result goes on its rule set's board, and in the player's record."""
    ranked: bool
    """A ranked result goes on the main board."""

    def boards(self, rules_name: str) -> list[str]:
        """List the boards that the result goes on."""
        boards = []
        if self.counted:
            boards.append(rules_name)
        if self.ranked:
            boards.append(MAIN)
        return boards


def counts(dealt: SeatedRound, terms: Terms) -> bool:
    """Tell whether a round counts on any board.

    A round against a person does not, since friends could let each other win. Nor does a round for points or in a cup.
    """
    return dealt.dealer is None and not (dealt.round.rules.points or terms.cup)


def can_be_ranked(dealt: SeatedRound, terms: Terms, settings: ServerSettings) -> bool:
    """Tell whether a round is ranked for each player who has some of their allowance left.

    A game with a rotating dealer is offered as unranked, so it stays so while the bot deals to someone who is alone.
    """
    return counts(dealt, terms) and not terms.rotate and settings.ranks(dealt.round.rules)


def has_a_ranked_stake(dealt: SeatedRound, spot: int, terms: Terms, settings: ServerSettings) -> bool:
    """Tell whether a spot's stake is within what a held week allows.

    A stake that is made after the deal is taken to be the table's largest.
    """
    stake = whole(dealt.round.spots[spot].hands[0].stake) or terms.limits.max_stake
    return settings.held is None or stake <= settings.held.ranking.limits.max_stake


def count(dealt: SeatedRound, terms: Terms, ranking: SeatRanking, *, sitting_out: bool) -> Count:
    """Return how a seat's result counts. Nothing counts for a player who is sitting out."""
    counted = counts(dealt, terms) and not sitting_out
    return Count(counted, counted and ranking.ranked)


def board_names() -> list[str]:
    """List the name of every board, with the main board first."""
    return [MAIN, *(rules.name for rules in presets.played_for_counters())]
