"""Leaderboards, read from the running totals."""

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
    rank: int
    user: int
    name: str
    net: Halves
    rounds: int


@dataclass(frozen=True, slots=True)
class Board:
    period: Period
    name: str = MAIN

    def key(self, **more: Any) -> dict[str, Any]:
        return {"guild": self.period.guild, "period": self.period.id, "board": self.name, **more}


@dataclass(frozen=True, slots=True)
class Page:
    board: Board
    number: int
    """From 0."""
    rows: list[Row]
    has_next: bool
    own: Row | None
    others: list[str]
    """The boards that the main one points to."""
    champions: list[int]
    least_rounds: int
    """For its title, or 0 if it has none."""


@dataclass(frozen=True, slots=True)
class Balance:
    week: Period
    this_week: dict[str, Row]
    """By board."""
    this_month: Row | None
    all_time: Row | None
    sitting_out: bool
    month_forfeited: bool
    """Both by being forgotten."""


async def page(db: Database, board: Board, number: int, user: int) -> Page:
    """A page of a board, or the first if there is no such page, with one person's own row."""
    found, period, is_main = await rows(db, board, PAGE_SIZE + 1, number * PAGE_SIZE), board.period, board.name == MAIN
    if number and not found:
        return await page(db, board, 0, user)
    own = next((row for row in found if row.user == user), None) or await own_row(db, board, user)
    others = [name for name in await with_play(db, board) if name != MAIN] if is_main else []
    least = period.rounds_to_win(servers.settings(db, period.guild).ranking.rounds_a_day)
    champions = await _champions(db, board)
    return Page(board, number, found[:PAGE_SIZE], len(found) > PAGE_SIZE, own, others, champions, least * is_main)


async def balance(db: Database, guild: int, user: int, now: float) -> Balance:
    week, month = (periods.current(db, guild, span, now) for span in (Span.WEEK, Span.MONTH))
    found = {name: row for name in board_names() if (row := await own_row(db, Board(week, name), user))}
    sits_out = bool(db.read_by_key(periods.SITS_OUT, (week.id, id_hash(guild, user))))
    this_month, all_time = [await own_row(db, Board(period), user) for period in (month, periods.all_time(guild))]
    return Balance(week, found, this_month, all_time, sits_out, bool(db.read_by_key(*periods.wiped(month, user))))


async def every_board(db: Database, period: Period) -> dict[str, list[Row]]:
    """Whole, and so ranked in a thread."""
    return {name: await asyncio.to_thread(_ranked, await _read(db, Board(period, name))) for name in board_names()}


async def rows(db: Database, board: Board, most: int = -1, skip: int = 0, *, least_rounds: int = 0) -> list[Row]:
    found = await _read(db, board, most, skip, least_rounds)
    return _ranked(found, skip, await _rank(db, board, found[0].net) if found and skip else 1)


async def own_row(db: Database, board: Board, user: int) -> Row | None:
    for _, name, net, rounds in await db.read(_OWN, board.key(user=user)):
        return Row(await _rank(db, board, net), user, name, net, rounds)
    return None


async def with_play(db: Database, main: Board) -> list[str]:
    """The period's boards that have someone on them, but for one that would only show the main board again."""
    tops = {name: await rows(db, replace(main, name=name), PAGE_SIZE) for name in board_names()}
    return [name for name, top in tops.items() if top and (name == MAIN or top != tops[MAIN])]


async def _champions(db: Database, board: Board) -> list[int]:
    sql = "SELECT user FROM champions JOIN players ON id = player WHERE period = :period"
    return [user for (user,) in await db.read(sql, board.key())] if board.name == MAIN else []


async def _rank(db: Database, board: Board, net: Halves) -> int:
    return int((await db.read(_COUNT_ABOVE, board.key(net=net)))[0][0]) + 1


async def _read(db: Database, board: Board, most: int = -1, skip: int = 0, least_rounds: int = 0) -> list[Any]:
    sql = _ROWS.format(enough="AND rounds >= :least" if least_rounds else "")  # Without it, the index is enough.
    return await db.read(sql, board.key(most=most, skip=skip, least=least_rounds))


def _ranked(found: list[Any], skipped: int = 0, rank: int = 1) -> list[Row]:
    """Best first, from this rank. Equal scores share one."""
    listed: list[Row] = []
    for position, (user, name, net, rounds) in enumerate(found, skipped + 1):
        if listed and net != listed[-1].net:
            rank = position
        listed.append(Row(rank, user, name, net, rounds))
    return listed
