"""What makes a game a game night, and who wins one. It is no title, and is on no ranked board."""

from typing import NamedTuple

from bot.engine.amounts import Halves
from bot.engine.cup.state import Cup
from bot.engine.table.state import Table

LEAST_PEOPLE = 2
LEAST_ROUNDS = 5


class NightPlayer(NamedTuple):
    user: int
    score: Halves
    won: bool


class Count(NamedTuple):
    name: str
    nights_won: int


class NightNews(NamedTuple):
    """What a podium says of the night that its game was."""

    winners: list[int]
    tally: list[Count]
    """This has those who were at the table, with the most wins first."""


def at_a_table(table: Table) -> list[NightPlayer]:
    """Return those who played enough of a finished game, if that makes it a night."""
    stayers = [player for player in table.players if player.rounds >= LEAST_ROUNDS]
    if len(stayers) < LEAST_PEOPLE:
        return []
    best = max(player.net for player in stayers)
    return [NightPlayer(player.id, player.net, player.net == best) for player in stayers]


def in_a_cup(cup: Cup) -> list[NightPlayer]:
    """Return those who played enough of a cup that has been won, if it gave no title and that makes it a night."""
    stayers = [one for one in cup.entrants if one.own_hands >= LEAST_ROUNDS]
    ranks = {one.id: rank for one in stayers if (rank := cup.rank_of(one.id))}
    if not cup.winners or cup.earns_a_title or len(stayers) < LEAST_PEOPLE or not ranks:
        return []
    best = min(ranks.values())
    return [NightPlayer(one.id, one.final if one.finalist else one.score, ranks.get(one.id) == best) for one in stayers]
