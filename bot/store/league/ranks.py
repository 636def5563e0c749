"""This module reads what a round has done to the week's main board, in the transaction that settles the round."""

import json

from bot.engine.rules import MOST_SEATS
from bot.league.champion import new_leader
from bot.league.counting import MAIN
from bot.league.news import Place
from bot.store.db.database import Transaction
from bot.store.league.boards import Board
from bot.store.league.periods import Period

PLACE = f"""SELECT net, 1 + (SELECT coalesce(sum(players), 0) FROM ladder WHERE period = :period AND net > mine.net),
        (SELECT sum(players) FROM ladder WHERE period = :period)
    FROM players JOIN standings AS mine ON player = id AND period = :period AND board = '{MAIN}'
    WHERE players.guild = :guild AND user = :user AND NOT hidden"""
"""This query selects someone's net, their rank and the number of players on a period's main board.

The table `ladder` counts the players who have each score, and triggers keep it up to date.
"""
_ON_THE_BOARD = f"""SELECT user, name, net FROM standings JOIN named_players ON id = player
    WHERE period = :period AND board = '{MAIN}' AND NOT hidden"""
# This selects everyone who was in the round, and enough of the top of the board to include two who were not.
_CONTENDERS = f"""SELECT * FROM ({_ON_THE_BOARD} AND standings.guild = :guild ORDER BY net DESC LIMIT {MOST_SEATS + 2})
    UNION {_ON_THE_BOARD} AND named_players.guild = :guild AND user IN (SELECT value FROM json_each(:users))"""


def place_of(transaction: Transaction, week: Period, user: int) -> Place | None:
    """Return someone's place on a week's main board, or None if they are not on it."""
    found = transaction.execute(PLACE, Board(week).key(user=user)).fetchall()
    return Place(*found[0]) if found else None


def new_leader_after(transaction: Transaction, week: Period, scored: dict[int, int]) -> str | None:
    """Name the player who has just taken the week's lead, if any. `scored` is what a round added for each user."""
    key = Board(week).key(users=json.dumps(list(scored)))
    contenders = transaction.execute(_CONTENDERS, key).fetchall()
    leader = new_leader({user: net for user, _, net in contenders}, scored)
    return next((name for user, name, _ in contenders if user == leader), None)
