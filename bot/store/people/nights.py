"""This module stores game nights, and counts how many each person has won.

A game night is a game at a shared table, or a cup without a title, in which enough people played enough rounds.
"""

import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.engine.amounts import Halves
from bot.league.counting import MAIN
from bot.league.nights import NightNews, NightPlayer, NightsWon
from bot.store.db.database import Database, Transaction
from bot.store.league import boards
from bot.store.league.boards import Board
from bot.store.people import players

_MOST_IN_A_TALLY = 10
_ME = "(SELECT id FROM players WHERE guild = :guild AND user = :user)"


class Game(NamedTuple):
    guild: int
    id: str
    """The id is a table's id, or a cup's code."""
    is_a_cup: bool
    rules: str
    ended_at: float


class Night(NamedTuple):
    ended_at: float
    rules: str
    people: int
    winners: list[str]
    score: Halves
    """This is the winners' score."""


class AmongFriends(NamedTuple):
    """This is one person's record in games that are on no board."""

    nights: int
    nights_won: int
    rounds: int
    """In this many rounds they played against a human dealer, or were that dealer."""


def record(transaction: Transaction, game: Game, people: Sequence[NightPlayer]) -> None:
    """Put a night on record, if it has any people."""
    if not people:
        return
    sql = "INSERT INTO nights (guild, game, is_a_cup, rules, ended_at) VALUES (?, ?, ?, ?, ?)"
    night = transaction.execute(sql, game).lastrowid
    for user, score, won in people:
        if user < 0:  # Someone who was forgotten during the game has a new id, which may have no row yet.
            players.enrol(transaction, game.guild, user, "", "")
        sql = "INSERT INTO night_players SELECT ?, id, ?, ? FROM players WHERE guild = ? AND user = ?"
        transaction.execute(sql, (night, score, won, game.guild, user))


def news_of(db: Database, guild: int, game: str, users: Iterable[int]) -> NightNews | None:
    """Return who won a game and how many nights these people have each won, or None if the game was no night."""
    sql = """SELECT user FROM nights JOIN night_players ON night = nights.id JOIN players ON players.id = player
        WHERE nights.guild = ? AND game = ? AND won"""
    winners = [user for (user,) in db.read_by_key(sql, (guild, game))]
    if not winners:
        return None
    sql = """SELECT name, (SELECT count(*) FROM night_players WHERE player = id AND won) AS wins FROM named_players
        WHERE guild = ? AND user IN (SELECT value FROM json_each(?)) AND user > 0 ORDER BY wins DESC, id LIMIT ?"""
    rows = db.read_by_key(sql, (guild, json.dumps(list(users)), _MOST_IN_A_TALLY))
    return NightNews(winners, [NightsWon(name, wins) for name, wins in rows])


async def tally(db: Database, guild: int) -> list[NightsWon]:
    """List those who have played a night in a server, with the most wins first."""
    sql = """SELECT name, sum(won) AS wins FROM nights JOIN night_players ON night = nights.id
        JOIN named_players ON named_players.id = player WHERE nights.guild = ? AND NOT hidden
        GROUP BY player ORDER BY wins DESC, player LIMIT ?"""
    return [NightsWon(name, wins) for name, wins in await db.read(sql, (guild, _MOST_IN_A_TALLY))]


async def tally_in_place_of(db: Database, board: Board) -> list[NightsWon]:
    """Return the tally of nights won, to show in place of an empty main board. For any other board it is empty."""
    if board.name != MAIN or await boards.rows(db, board, 1):
        return []
    return await tally(db, board.period.guild)


async def latest(db: Database, guild: int, most: int) -> list[Night]:
    """List a server's last nights, the latest first."""
    sql = """SELECT latest.id, ended_at, rules, (SELECT count(*) FROM night_players WHERE night = latest.id) AS people,
            name, score
        FROM (SELECT * FROM nights WHERE guild = ? ORDER BY id DESC LIMIT ?) AS latest
        JOIN night_players ON night = latest.id AND won JOIN named_players ON named_players.id = player
        ORDER BY latest.id DESC, player"""
    found = []
    for _, rows in groupby(await db.read(sql, (guild, most)), lambda row: row.id):
        winners = list(rows)
        first = winners[0]
        found.append(Night(first.ended_at, first.rules, first.people, [row.name for row in winners], first.score))
    return found


async def among_friends(db: Database, guild: int, user: int) -> AmongFriends:
    sql = f"""SELECT count(*), total(won), (SELECT count(*) FROM rounds WHERE dealer = {_ME}) + (
            SELECT count(*) FROM seats JOIN rounds ON id = round
            WHERE player = {_ME} AND NOT counted AND dealer NOT NULL
        ) FROM night_players WHERE player = {_ME}"""
    (counts,) = await db.read(sql, {"guild": guild, "user": user})
    return AmongFriends(*map(int, counts))
