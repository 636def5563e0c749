"""What rounds have done to the week's main board, read in the transaction that settles them."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.rules import MOST_SEATS
from bot.league.champion import new_leader
from bot.league.counting import MAIN
from bot.league.news import LeagueNews
from bot.store.db.database import Transaction

_RANKS = f"""SELECT (
        SELECT 1 + (SELECT coalesce(sum(players), 0) FROM ladder WHERE week = mine.week AND net > mine.net)
        FROM players JOIN standings AS mine ON player = id AND week = json_extract(value, '$[1]') AND board = '{MAIN}'
        WHERE players.guild = json_extract(value, '$[0]') AND user = json_extract(value, '$[2]') AND NOT hidden
    ) FROM json_each(?) ORDER BY key"""
_ON_THE_BOARD = f"""SELECT user, name, net FROM standings JOIN named_players ON id = player
    WHERE week = :week AND board = '{MAIN}' AND NOT hidden"""
# Enough of the top to hold two who were not in the round, and everyone who was.
_CONTENDERS = f"""SELECT * FROM ({_ON_THE_BOARD} AND standings.guild = :guild ORDER BY net DESC LIMIT {MOST_SEATS + 2})
    UNION {_ON_THE_BOARD} AND named_players.guild = :guild AND user IN (SELECT value FROM json_each(:users))"""


class Result(NamedTuple):
    guild: int
    week: int | None
    changes: dict[int, int]
    """What a round added to each of its players' scores on the main board."""
    sitting_out: bool


def news(transaction: Transaction, results: Sequence[Result]) -> list[LeagueNews]:
    lone = [(guild, week, *changes) for guild, week, changes, _ in results if len(changes) == 1]
    ranks = iter(transaction.execute(_RANKS, (json.dumps(lone),)).fetchall() if lone else ())
    return [
        LeagueNews(rank=next(ranks)[0], sitting_out=result.sitting_out)
        if len(result.changes) == 1
        else _lead(transaction, result)
        for result in results
    ]


def _lead(transaction: Transaction, result: Result) -> LeagueNews:
    if not any(result.changes.values()):
        return LeagueNews()
    key = {"guild": result.guild, "week": result.week, "users": json.dumps(list(result.changes))}
    contenders = transaction.execute(_CONTENDERS, key).fetchall()
    leader = new_leader({user: net for user, _, net in contenders}, result.changes)
    return LeagueNews(new_leader=next((name for user, name, _ in contenders if user == leader), None))
