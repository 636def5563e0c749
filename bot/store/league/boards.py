"""This module reads leaderboards from the running totals."""

import asyncio
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.engine.amounts import Halves
from bot.league.calendar import Span
from bot.league.counting import MAIN, board_names
from bot.store.db.database import Database
from bot.store.db.hashes import id_hash
from bot.store.league import periods
from bot.store.league.periods import Period
from bot.store.servers import servers

PAGE_SIZE = 10

HIDDEN = "SELECT id FROM players WHERE guild = :guild AND hidden"
"""This query selects a server's players who are off the boards, because they were removed or forgotten."""
_ON_BOARD = "standings.guild = :guild AND period = :period AND board = :board"
# Counting everyone and taking off the few who are hidden is a plain walk of the index; filtering would not be.
_COUNT_ABOVE = f"""SELECT (SELECT count(*) FROM standings WHERE {_ON_BOARD} AND net > :net)
    - (SELECT count(*) FROM standings
        WHERE player IN ({HIDDEN}) AND period = :period AND board = :board AND net > :net)"""
_ROWS = f"""SELECT user, name, net, rounds FROM (
        SELECT player FROM standings WHERE {_ON_BOARD} AND player NOT IN ({HIDDEN}) {{enough}}
        ORDER BY net DESC, player LIMIT :most OFFSET :skip
    ) AS page
    JOIN standings ON standings.player = page.player AND period = :period AND board = :board
    JOIN named_players ON id = page.player ORDER BY net DESC, id"""
_OWN = """SELECT user, name, net, rounds FROM named_players JOIN standings ON player = id
    WHERE named_players.guild = :guild AND user = :user AND period = :period AND board = :board AND NOT hidden"""


class Row(NamedTuple):
    """A row is one player's line on a board."""

    rank: int
    user: int
    name: str
    net: Halves
    rounds: int


@dataclass(frozen=True, slots=True)
class Board:
    """A board is a period's main leaderboard, or its leaderboard for the rule set of this name."""

    period: Period
    name: str = MAIN

    def key(self, **more: Any) -> dict[str, Any]:
        """Return the SQL parameters `:guild`, `:period` and `:board`, together with any more that are given."""
        return {"guild": self.period.guild, "period": self.period.id, "board": self.name, **more}


@dataclass(frozen=True, slots=True)
class Page:
    board: Board
    number: int
    """Pages are numbered from 0."""
    rows: list[Row]
    has_next: bool
    own: Row | None
    """This is the row of the person who asked, whichever page it is on."""
    others: list[str]
    """The main board points to the boards of these names."""
    champions: list[int]
    least_rounds: int
    """The board's title takes this many rounds. The number is 0 if the board has no title."""


@dataclass(frozen=True, slots=True)
class Balance:
    """A balance is where one person stands this week, this month and over all time."""

    week: Period
    this_week: dict[str, Row]
    """The person's rows are keyed by the names of their boards."""
    this_month: Row | None
    all_time: Row | None
    sitting_out: bool
    """Someone who was forgotten this week sits out the rest of it."""
    month_forfeited: bool
    """Someone who was forgotten this month cannot win it."""


async def page(db: Database, board: Board, number: int, user: int) -> Page:
    """Return a page of a board with one person's own row, or the first page if there is no page of that number."""
    # The extra row shows whether there is a next page.
    found = await rows(db, board, PAGE_SIZE + 1, number * PAGE_SIZE)
    if number and not found:
        return await page(db, board, 0, user)
    own = next((row for row in found if row.user == user), None)
    if own is None:
        own = await own_row(db, board, user)
    others: list[str] = []
    champions: list[int] = []
    least_rounds = 0
    if board.name == MAIN:
        others = [name for name in await with_play(db, board) if name != MAIN]
        rounds_a_day = servers.settings(db, board.period.guild).ranking.rounds_a_day
        least_rounds = board.period.rounds_to_win(rounds_a_day)
        champions = await _champions(db, board.period)
    has_next = len(found) > PAGE_SIZE
    return Page(board, number, found[:PAGE_SIZE], has_next, own, others, champions, least_rounds)


async def balance(db: Database, guild: int, user: int, now: float) -> Balance:
    """Return someone's rows on each of this week's boards, and on the main boards of this month and of all time."""
    week = periods.current(db, guild, Span.WEEK, now)
    month = periods.current(db, guild, Span.MONTH, now)
    this_week = {}
    for name in board_names():
        if row := await own_row(db, Board(week, name), user):
            this_week[name] = row
    sitting_out = bool(db.read_by_key(periods.SITS_OUT, (week.id, id_hash(guild, user))))
    this_month = await own_row(db, Board(month), user)
    all_time = await own_row(db, Board(periods.all_time(guild)), user)
    month_forfeited = bool(db.read_by_key(*periods.forfeit_query(month, user)))
    return Balance(week, this_week, this_month, all_time, sitting_out, month_forfeited)


async def every_board(db: Database, period: Period) -> dict[str, list[Row]]:
    """Return all the rows of each of a period's boards, by name. A whole board can be long, so a thread ranks it."""
    by_name = {}
    for name in board_names():
        totals = await _totals(db, Board(period, name))
        by_name[name] = await asyncio.to_thread(_ranked, totals)
    return by_name


async def rows(db: Database, board: Board, most: int = -1, skip: int = 0, *, least_rounds: int = 0) -> list[Row]:
    """Return a board's rows, best first, leaving out players with fewer than `least_rounds`.

    The first `skip` rows are passed over, and no more than `most` are returned. A `most` of -1 sets no limit.
    """
    totals = await _totals(db, board, most, skip, least_rounds)
    first_rank = 1
    if totals and skip:
        first_rank = await _rank(db, board, totals[0].net)
    return _ranked(totals, skip, first_rank)


async def own_row(db: Database, board: Board, user: int) -> Row | None:
    """Return someone's row on a board, or None if they are not on it."""
    found = await db.read(_OWN, board.key(user=user))
    if not found:
        return None
    total = found[0]
    rank = await _rank(db, board, total.net)
    return Row(rank, user, total.name, total.net, total.rounds)


async def with_play(db: Database, main: Board) -> list[str]:
    """Name a period's boards that have someone on them, leaving out any whose first page repeats the main board's."""
    tops = {name: await rows(db, replace(main, name=name), PAGE_SIZE) for name in board_names()}
    return [name for name, top in tops.items() if top and (name == MAIN or top != tops[MAIN])]


async def _champions(db: Database, period: Period) -> list[int]:
    sql = "SELECT user FROM champions JOIN players ON id = player WHERE period = ?"
    return [user for (user,) in await db.read(sql, (period.id,))]


async def _rank(db: Database, board: Board, net: Halves) -> int:
    """Return the rank that a score has on a board."""
    ((players_above,),) = await db.read(_COUNT_ABOVE, board.key(net=net))
    return int(players_above) + 1


async def _totals(db: Database, board: Board, most: int = -1, skip: int = 0, least_rounds: int = 0) -> list[Any]:
    """Read the user, name, net and rounds of a board's players, best first and without their ranks."""
    # The condition on rounds is left out where it can be, since the index is then enough.
    sql = _ROWS.format(enough="AND rounds >= :least" if least_rounds else "")
    return await db.read(sql, board.key(most=most, skip=skip, least=least_rounds))


def _ranked(totals: list[Any], skipped: int = 0, first_rank: int = 1) -> list[Row]:
    """Give ranks to totals that are in order and that follow `skipped` better rows. Equal scores share a rank."""
    ranked: list[Row] = []
    rank = first_rank
    for position, (user, name, net, rounds) in enumerate(totals, skipped + 1):
        if ranked and net != ranked[-1].net:
            rank = position
        ranked.append(Row(rank, user, name, net, rounds))
    return ranked
