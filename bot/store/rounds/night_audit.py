"""This module checks each stored game night against its rounds, which it plays through again."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator

from bot.engine.round import notation
from bot.league.nights import LEAST_PEOPLE, LEAST_ROUNDS
from bot.store.rounds import records

_STORED = """SELECT nights.guild, game, user, score, won FROM nights
    LEFT JOIN night_players ON night = nights.id LEFT JOIN players ON players.id = player WHERE NOT is_a_cup"""
# A cup's night is compared with its entrants, from whose rounds the cup's own audit derives the winner.
_WRONG_CUP_NIGHTS = f"""SELECT guild, game FROM nights WHERE is_a_cup AND NOT EXISTS (
    SELECT 1 FROM cups JOIN entrants ON cup = cups.id
    LEFT JOIN night_players ON night = nights.id AND night_players.player = entrants.player
    WHERE cups.guild = nights.guild AND printf('%012x', cups.id) = game AND stage = 'won'
    GROUP BY cups.id HAVING NOT max(titled) AND count(night) >= {LEAST_PEOPLE}
    AND min((night NOT NULL) = (own_hands >= {LEAST_ROUNDS})) AND min(coalesce(night_players.won >= entrants.won, 1))
    AND min(night IS NULL OR score = iif(finalist, final, coalesce(first_heat, 0) + coalesce(second_heat, 0)))
)"""

_Game = tuple[int, str]
"""A game is known by its server and its table's id."""
_Night = set[tuple[int, int, bool]]
"""A night has each person's user, their score and whether they won."""


def faults(connection: sqlite3.Connection) -> Iterator[tuple[int, str]]:
    """Yield the server of each mismatch, and a sentence about it."""
    stored = defaultdict[_Game, _Night](set)
    for guild, game, user, score, won in connection.execute(_STORED):
        stored[guild, game].add((user, score, bool(won)))
    for (guild, game), derived in _derived(connection, set(stored)).items():
        if derived is not None and derived != stored[guild, game]:
            yield guild, f"the rounds of game {game} do not give the night that was stored."
    for guild, game in connection.execute(_WRONG_CUP_NIGHTS):
        yield guild, f"cup {game} does not give the night that was stored."


def _derived(connection: sqlite3.Connection, games: set[_Game]) -> dict[_Game, _Night | None]:
    """Work out the night that each of these games should have, from its rounds.

    A night is None if it cannot be worked out, because a round is damaged or a player was forgotten. Someone who was
    forgotten in mid-game has two ids.
    """
    if not games:
        return {}
    rounds = {game: Counter[int]() for game in games}
    scores = {game: Counter[int]() for game in games}
    unknown = set()
    for record in records.every_round(connection):
        game = record.guild, record.table_id
        if game not in games:
            continue
        nets = {seat.user: int(seat.net) for seat in record.seats}
        try:
            if record.dealer is not None:
                nets[record.dealer] = notation.replay(record.written).dealer_net
        except records.UNREADABLE:
            unknown.add(game)
        if any(user < 0 for user in nets):
            unknown.add(game)
        rounds[game].update(nets.keys())
        scores[game].update(nets)
    return {game: None if game in unknown else _night(rounds[game], scores[game]) for game in games}


def _night(rounds: Counter[int], scores: Counter[int]) -> _Night:
    """Return the night that these counts of rounds and scores give. It is empty if too few people played enough."""
    stayers = [user for user, played in rounds.items() if played >= LEAST_ROUNDS]
    if len(stayers) < LEAST_PEOPLE:
        return set()
    best = max(scores[user] for user in stayers)
    return {(user, scores[user], scores[user] == best) for user in stayers}
