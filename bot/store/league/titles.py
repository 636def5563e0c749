"""Who has won a day, a week or a month."""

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


class Title(NamedTuple):
    period: Period
    champions: dict[int, str]
    """Their names, by user."""
    net: Halves


def decide(transaction: Transaction, period: Period) -> None:
    """The best of those with enough rounds and a gain, in a period that has closed. A tie shares the title."""
    winners: list[int] = []
    transaction.execute("INSERT OR IGNORE INTO past_champions SELECT * FROM champions WHERE period = ?", (period.id,))
    best_first = transaction.execute(_BEST_FIRST, Board(period).key(least=period.least_rounds))
    for _, level in groupby(best_first, lambda row: row[2]):
        winners = [one for one, user, _ in level if not transaction.execute(*periods.wiped(period, user)).fetchone()]
        if winners:
            break
    best_first.close()
    transaction.execute("DELETE FROM champions WHERE period = ?", (period.id,))
    transaction.executemany(
        "INSERT INTO champions (player, period) VALUES (?, ?)", [(one, period.id) for one in winners]
    )
    if period.span is Span.WEEK:
        servers.note_role_due(transaction, period.guild)


async def won(
    db: Database, guild: int, span: Span, within: Period | None = None, *, with_hidden: bool = True
) -> list[Title]:
    """Of the periods of a span, or of those that began within another. Latest first."""
    sql = f"""SELECT {periods.COLUMNS}, user, name, net FROM periods JOIN champions ON champions.period = periods.id
        JOIN named_players AS players ON players.id = champions.player
        JOIN standings ON standings.player = players.id AND standings.period = periods.id AND board = '{MAIN}'
        WHERE periods.guild = ? AND span = ? AND starts BETWEEN ? AND ? AND (? OR NOT hidden)
        ORDER BY starts DESC, players.id"""
    began = (within.starts, within.ends - 1) if within else (-(2**62), 2**62)
    found = await db.read(sql, (guild, span, *began, with_hidden))
    by_period = groupby(found, lambda row: (Period.stored(row[:-3]), row.net))
    return [Title(period, {row.user: row.name for row in rows}, net) for (period, net), rows in by_period]


async def of(db: Database, period: Period, *, with_hidden: bool = True) -> Title | None:
    return next(iter(await won(db, period.guild, period.span, period, with_hidden=with_hidden)), None)


async def count(db: Database, guild: int, user: int) -> dict[Span, int]:
    sql = """SELECT span, count(*) FROM champions JOIN periods ON periods.id = period
        WHERE player = (SELECT id FROM players WHERE guild = ? AND user = ?) GROUP BY span"""
    return {Span(span): times for span, times in await db.read(sql, (guild, user))}
