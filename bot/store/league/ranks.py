"""What rounds have done to the week's main board, read in the transaction that settles them."""

import json

from bot.engine.rules import MOST_SEATS
from bot.league.champion import new_leader
from bot.league.counting import MAIN
from bot.store.db.database import Transaction
from bot.store.league.weeks import Week

_RANK = f"""SELECT 1 + (SELECT coalesce(sum(players), 0) FROM ladder WHERE week = mine.week AND net > mine.net)
    FROM players JOIN standings AS mine ON player = id AND week = ? AND board = '{MAIN}'
    WHERE players.guild = ? AND user = ? AND NOT hidden"""
_ON_THE_BOARD = f"""SELECT user, name, net FROM standings JOIN named_players ON id = player
    WHERE week = :week AND board = '{MAIN}' AND NOT hidden"""
# Enough of the top to hold two who were not in the round, and everyone who was.
_CONTENDERS = f"""SELECT * FROM ({_ON_THE_BOARD} AND standings.guild = :guild ORDER BY net DESC LIMIT {MOST_SEATS + 2})
    UNION {_ON_THE_BOARD} AND named_players.guild = :guild AND user IN (SELECT value FROM json_each(:users))"""


def rank_of(transaction: Transaction, week: Week, user: int) -> int | None:
    return next((rank for (rank,) in transaction.execute(_RANK, (week.id, week.guild, user)).fetchall()), None)


def new_leader_after(transaction: Transaction, week: Week, scored: dict[int, int]) -> str | None:
    """The name of whoever has taken the lead by what a round has added to its players' scores."""
    key = {"guild": week.guild, "week": week.id, "users": json.dumps(list(scored))}
    contenders = transaction.execute(_CONTENDERS, key).fetchall()
    leader = new_leader({user: net for user, _, net in contenders}, scored)
    return next((name for user, name, _ in contenders if user == leader), None)
