"""This module says what makes a game a game night, and who wins it. A night is no title, and is on no ranked board."""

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


class NightsWon(NamedTuple):
    name: str
    nights_won: int


class NightNews(NamedTuple):
    """Night news is what a podium says about a game that counted as a night."""

    winners: list[int]
    tally: list[NightsWon]
    """The tally lists the people who were at the table, with the most wins first."""


def at_a_table(table: Table) -> list[NightPlayer]:
    """List the players who played enough of a finished game. The list is empty if the game was no night."""
    stayers = [player for player in table.players if player.rounds >= LEAST_ROUNDS]
    if len(stayers) < LEAST_PEOPLE:
        return []
    best = max(player.net for player in stayers)
    return [NightPlayer(player.id, player.net, player.net == best) for player in stayers]


def in_a_cup(cup: Cup) -> list[NightPlayer]:
    """List the entrants who played enough of a cup.

    The list is empty if the cup was no night. A cup can be a night only if it has been won, and has earned no title.
    """
    stayers = [entrant for entrant in cup.entrants if entrant.own_hands >= LEAST_ROUNDS]
    ranks = {}
    for entrant in stayers:
        if rank := cup.rank_of(entrant.id):
            ranks[entrant.id] = rank
    if not cup.winners or cup.earns_a_title or len(stayers) < LEAST_PEOPLE or not ranks:
        return []
    best = min(ranks.values())
    players = []
    for entrant in stayers:
        score = entrant.final if entrant.finalist else entrant.score
        players.append(NightPlayer(entrant.id, score, won=ranks.get(entrant.id) == best))
    return players
