"""This module decides and stores who has won a day, a week or a month."""

from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from bot.engine.amounts import Halves
from bot.league.calendar import Span
from bot.league.counting import MAIN
from bot.store.db.database import Database, Transaction
from bot.store.league import periods
from bot.store.league.boards import HIDDEN, Board
from bot.store.league.periods import Period
from bot.store.servers import servers

# A title outlives its holder's removal, even when a void or its undoing has it decided again.
_BEST_FIRST = f"""SELECT player, (SELECT user FROM players WHERE id = player), net FROM standings
    WHERE guild = :guild AND period = :period AND board = :board AND net > 0 AND rounds >= :least
    AND (player NOT IN ({HIDDEN}) OR player IN (SELECT player FROM past_champions WHERE period = :period))
    ORDER BY net DESC"""
_ANY_TIME = -(2**62), 2**62


class Title(NamedTuple):
    period: Period
    champions: dict[int, str]
    """The champions' names are keyed by user."""
    net: Halves


def decide(transaction: Transaction, period: Period) -> None:
    """Work out and store the champions of a period that has closed, in place of any that it had."""
    transaction.execute("INSERT OR IGNORE INTO past_champions SELECT * FROM champions WHERE period = ?", (period.id,))
    rows = [(player, period.id) for player in _winners(transaction, period)]
    transaction.execute("DELETE FROM champions WHERE period = ?", (period.id,))
    transaction.executemany("INSERT INTO champions (player, period) VALUES (?, ?)", rows)
    if period.span is Span.WEEK:
        servers.note_role_due(transaction, period.guild)


def _winners(transaction: Transaction, period: Period) -> list[int]:
    """List the ids of the best players who have a gain and enough rounds, and have not forfeited. A tie is shared."""
    key = Board(period).key(least=period.least_rounds)
    with closing(transaction.execute(_BEST_FIRST, key)) as best_first:
        for _net, tied in groupby(best_first, lambda row: row[2]):
            winners = [player for player, user, _ in tied if not _has_forfeited(transaction, period, user)]
            if winners:
                return winners
    return []


def _has_forfeited(transaction: Transaction, period: Period, user: int) -> bool:
    return bool(transaction.execute(*periods.forfeit_query(period, user)).fetchone())


async def won(
    db: Database, guild: int, span: Span, within: Period | None = None, *, with_hidden: bool = True
) -> list[Title]:
    """List a server's titles of one span, the latest first. `within` keeps those whose periods began in it."""
    sql = f"""SELECT {periods.COLUMNS}, user, name, net FROM periods JOIN champions ON champions.period = periods.id
        JOIN named_players AS players ON players.id = champions.player
        JOIN standings ON standings.player = players.id AND standings.period = periods.id AND board = '{MAIN}'
        WHERE periods.guild = ? AND span = ? AND starts BETWEEN ? AND ? AND (? OR NOT hidden)
        ORDER BY starts DESC, players.id"""
    earliest, latest = (within.starts, within.ends - 1) if within else _ANY_TIME
    rows = await db.read(sql, (guild, span, earliest, latest, with_hidden))
    titles: dict[tuple[Period, Halves], Title] = {}
    for *period_columns, user, name, net in rows:
        period = Period.from_row(period_columns)
        title = titles.setdefault((period, net), Title(period, {}, net))
        title.champions[user] = name
    return list(titles.values())


async def of(db: Database, period: Period, *, with_hidden: bool = True) -> Title | None:
    """Return a period's title, or None if it has no champion."""
    titles = await won(db, period.guild, period.span, period, with_hidden=with_hidden)
    return titles[0] if titles else None


async def count(db: Database, guild: int, user: int) -> dict[Span, int]:
    """Count the days, the weeks and the months that someone has won."""
    sql = """SELECT span, count(*) FROM champions JOIN periods ON periods.id = period
        WHERE player = (SELECT id FROM players WHERE guild = ? AND user = ?) GROUP BY span"""
    return {Span(span): times for span, times in await db.read(sql, (guild, user))}
