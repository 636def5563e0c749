"""This module closes the periods that have ended, and stores how far the announcement of each has come."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.league.calendar import TURNING, Span
from bot.store.db.database import Database, Transaction, atomic
from bot.store.league import held_weeks, periods, titles
from bot.store.league.boards import Board
from bot.store.league.periods import Period
from bot.store.servers import servers


class Trouble(StrEnum):
    """A trouble is the reason that a period was not announced: there was nowhere to post, or Discord refused."""

    NOWHERE = auto()
    REFUSED = auto()


class Announcement(NamedTuple):
    """An announcement records how far the posting of a period's result has come."""

    revision: int
    """The revision counts the changes that voids have made to the period since it closed."""
    channel: int | None
    after_message: int | None
    """An attempt that may or may not have landed is to be looked for after this message."""
    message: int | None


async def close_due(db: Database, now: float) -> None:
    """Close every server's periods that have ended, after reopening any that a wrong clock closed early."""
    await db.transact(lambda transaction: periods.reopen_premature(transaction, now))
    for period in await _unfinished(db, "state = 'open' AND ends <= ?", now):
        await _close(db, period, now)


@atomic
def _close(transaction: Transaction, period: Period, now: float) -> None:
    """Close a period and name its winners, unless a round that was dealt in it is still in play.

    A day is not announced, so it goes straight to "done". If the period is a held week, the chosen settings come into
    force even while a round is in play.
    """
    settings = servers.enrol_and_read_settings(transaction, period.guild)
    least = period.rounds_to_win(settings.ranking.rounds_a_day)
    held_weeks.release(transaction, period, now)
    key = Board(period).key(now=now, least=least)
    sql = """UPDATE periods SET state = iif(span = 'day', 'done', 'closed'), closed_at = :now, least_rounds = :least,
            sharpest_due = span = 'week'
        WHERE id = :period AND state = 'open' AND ends <= :now
        AND NOT EXISTS (SELECT 1 FROM tables WHERE guild = :guild AND dealt_at >= starts AND dealt_at < ends)"""
    if transaction.execute(sql, key).rowcount:
        titles.decide(transaction, period._replace(least_rounds=least))
        transaction.execute("DELETE FROM sitting_out WHERE week = :period", key)


def revise(transaction: Transaction, period_id: int) -> None:
    """Decide a closed period's title again after its totals have changed, and mark its announcement as out of date.

    A period that is still open, or that has no title, is left alone.
    """
    sql = f"""UPDATE periods SET revision = revision + 1, sharpest_due = span = 'week',
        state = iif(span = 'day', 'done', 'closed')
        WHERE id = ? AND state != 'open' AND least_rounds NOT NULL RETURNING {periods.COLUMNS}"""
    for row in transaction.execute(sql, (period_id,)).fetchall():
        titles.decide(transaction, Period.from_row(row))


async def with_unannounced(db: Database) -> set[int]:
    """Return the servers that have a period waiting to be announced."""
    return {period.guild for period in await _unfinished(db, "state = 'closed'")}


async def unannounced(db: Database, guild: int) -> list[Period]:
    """List a server's periods whose announcement is missing or out of date, in the order that they ended."""
    return await _unfinished(db, "state = 'closed' AND guild = ?", guild)


@atomic
def claim(transaction: Transaction, guild: int) -> list[Period]:
    """Mark a server's unannounced periods as done, so that the caller alone announces them, and return them.

    Weeks come before months.
    """
    sql = f"UPDATE periods SET state = 'done' WHERE guild = ? AND state = 'closed' RETURNING {periods.COLUMNS}"
    claimed = [Period.from_row(row) for row in transaction.execute(sql, (guild,))]
    return sorted(claimed, key=lambda period: TURNING.index(period.span))


async def pass_over_old_news(db: Database, guild: int, now: float) -> None:
    """Give up announcing each period that was never posted, if a later period with play has ended since."""
    sql = """UPDATE periods SET state = 'done' WHERE guild = ?1 AND state = 'closed' AND posted_as IS NULL AND EXISTS (
        SELECT 1 FROM periods AS later WHERE guild = ?1 AND span = periods.span AND starts > periods.starts
        AND state != 'open' AND ends <= ?2
        AND EXISTS (SELECT 1 FROM standings WHERE guild = ?1 AND period = later.id))"""
    await db.write(sql, (guild, now))


async def ended_before_a_restore(db: Database, period: Period) -> bool:
    """Tell whether a period may have an announcement that the database has not heard of."""
    return bool(await db.read("SELECT 1 FROM this_file WHERE restored_at >= ?", (period.ends,)))


async def announcement(db: Database, period: Period) -> Announcement:
    sql = "SELECT revision, posted_in, posted_after, posted_as FROM periods WHERE id = ?"
    (row,) = await db.read(sql, (period.id,))
    return Announcement(*row)


async def closed_at(db: Database, period: Period) -> float:
    """Return when a period was closed, or its end if no time of closing is stored."""
    ((at,),) = await db.read("SELECT coalesce(closed_at, ends) FROM periods WHERE id = ?", (period.id,))
    return float(at)


async def trouble(db: Database, period: Period) -> Trouble | None:
    """Return why the last attempt to announce a period failed, or None if it did not."""
    ((noted,),) = await db.read("SELECT trouble FROM periods WHERE id = ?", (period.id,))
    return Trouble(noted) if noted else None


async def note_announcement(
    db: Database, period: Period, made: Announcement, trouble: Trouble | None = None, *, done: bool
) -> None:
    """Store how far a closed period's announcement has come, and mark the period as done if `done` is set.

    If a void has changed the period since the announcement was written, the period stays due.
    """
    sql = """UPDATE periods SET state = iif(? AND revision = ?, 'done', state), posted_in = ?, posted_after = ?,
        posted_as = ?, trouble = ? WHERE id = ? AND state = 'closed'"""
    await db.write(sql, (done, *made, trouble, period.id))


async def last_trouble(db: Database, guild: int) -> tuple[Trouble, int | None] | None:
    """Return why the last finished week was not announced and which channel was tried, or None if nothing failed."""
    sql = """SELECT trouble, posted_in FROM periods WHERE guild = ? AND span = ? AND state != 'open'
        ORDER BY starts DESC LIMIT 1"""
    weeks = await db.read(sql, (guild, Span.WEEK))
    if not weeks or not weeks[0].trouble:
        return None
    return Trouble(weeks[0].trouble), weeks[0].posted_in


async def busiest_channels(db: Database, period: Period) -> list[int]:
    """List the channels in which a period's rounds were played in public, the busiest first."""
    sql = f"""SELECT channel FROM rounds WHERE {period.rounds_condition} AND in_public
        GROUP BY channel ORDER BY count(*) DESC, min(id) LIMIT 25"""
    return [channel for (channel,) in await db.read(sql, Board(period).key())]


async def _unfinished(db: Database, condition: str, *parameters: float) -> list[Period]:
    """List the periods that are not done and that meet an SQL condition, by server and then by their ends."""
    rows = await db.read(f"SELECT {periods.COLUMNS} FROM periods WHERE state != 'done' AND {condition}", parameters)
    return sorted(
        map(Period.from_row, rows), key=lambda period: (period.guild, period.ends, TURNING.index(period.span))
    )
