"""The end of a period: closing it, and how far its announcement has come."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.league.calendar import TURNING, Span
from bot.store.db.database import Database, Transaction, atomic
from bot.store.league import held_weeks, periods, titles
from bot.store.league.boards import Board
from bot.store.league.periods import Period
from bot.store.servers import servers


class Trouble(StrEnum):
    """Why a period was not announced."""

    NOWHERE = auto()
    REFUSED = auto()


class Announcement(NamedTuple):
    """How far one has come."""

    revision: int
    channel: int | None
    after_message: int | None
    """An attempt that may or may not have landed is to be looked for after this."""
    message: int | None


async def close_due(db: Database, now: float) -> None:
    await db.transact(lambda transaction: periods.reopen_premature(transaction, now))
    for period in await _periods(db, "state = 'open' AND ends <= ?", now):
        await _close(db, period, now)


@atomic
def _close(transaction: Transaction, period: Period, now: float) -> None:
    """Once its last round has settled, its winners are named. A day is not announced."""
    least = period.rounds_to_win(servers.settings_within(transaction, period.guild).ranking.rounds_a_day)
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
    """After a change to a period's totals, its title and its announcement follow, if it has them."""
    sql = f"""UPDATE periods SET revision = revision + 1, sharpest_due = span = 'week',
        state = iif(span = 'day', 'done', 'closed')
        WHERE id = ? AND state != 'open' AND least_rounds NOT NULL RETURNING {periods.COLUMNS}"""
    for row in transaction.execute(sql, (period_id,)).fetchall():
        titles.decide(transaction, Period.stored(row))


async def with_unannounced(db: Database) -> set[int]:
    return {period.guild for period in await _periods(db, "state = 'closed'")}


async def unannounced(db: Database, guild: int) -> list[Period]:
    """Those whose announcement is missing or out of date, in the order that they ended."""
    return await _periods(db, "state = 'closed' AND guild = ?", guild)


@atomic
def claim(transaction: Transaction, guild: int) -> list[Period]:
    """Those that were yet to be announced, which is now up to the caller alone."""
    sql = f"UPDATE periods SET state = 'done' WHERE guild = ? AND state = 'closed' RETURNING {periods.COLUMNS}"
    return sorted(map(Period.stored, transaction.execute(sql, (guild,))), key=lambda one: TURNING.index(one.span))


async def pass_over_old_news(db: Database, guild: int, now: float) -> None:
    """Give up the announcements that were never posted, of periods that a later one with play has followed."""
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
    return Announcement(*(await db.read(sql, (period.id,)))[0])


async def closed_at(db: Database, period: Period) -> float:
    ((at,),) = await db.read("SELECT coalesce(closed_at, ends) FROM periods WHERE id = ?", (period.id,))
    return float(at)


async def trouble(db: Database, period: Period) -> Trouble | None:
    ((noted,),) = await db.read("SELECT trouble FROM periods WHERE id = ?", (period.id,))
    return Trouble(noted) if noted else None


async def note_announcement(
    db: Database, period: Period, made: Announcement, trouble: Trouble | None = None, *, done: bool
) -> None:
    """One that a void has overtaken is not done."""
    sql = """UPDATE periods SET state = iif(? AND revision = ?, 'done', state), posted_in = ?, posted_after = ?,
        posted_as = ?, trouble = ? WHERE id = ? AND state = 'closed'"""
    await db.write(sql, (done, *made, trouble, period.id))


async def last_trouble(db: Database, guild: int) -> tuple[Trouble, int | None] | None:
    """Why the last finished week was not announced, with the channel that was tried."""
    sql = "SELECT trouble, posted_in FROM periods WHERE guild = ? AND span = ? AND state != 'open' ORDER BY starts DESC"
    last = await db.read(f"{sql} LIMIT 1", (guild, Span.WEEK))
    return next(((Trouble(week.trouble), week.posted_in) for week in last if week.trouble), None)


async def busiest_channels(db: Database, period: Period) -> list[int]:
    """By play at shared tables."""
    sql = f"""SELECT channel FROM rounds WHERE {period.its_rounds} AND in_public
        GROUP BY channel ORDER BY count(*) DESC, min(id) LIMIT 25"""
    return [channel for (channel,) in await db.read(sql, Board(period).key())]


async def _periods(db: Database, condition: str, *parameters: float) -> list[Period]:
    found = await db.read(f"SELECT {periods.COLUMNS} FROM periods WHERE state != 'done' AND {condition}", parameters)
    return sorted(map(Period.stored, found), key=lambda one: (one.guild, one.ends, TURNING.index(one.span)))
