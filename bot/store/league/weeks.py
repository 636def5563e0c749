"""Weeks are rows with a start and an end, made when first needed. A round belongs for good to that of its deal."""

import logging
from typing import Any, NamedTuple

from bot.league.calendar import Calendar
from bot.store.db.database import Database, Transaction
from bot.store.servers import servers

log = logging.getLogger(__name__)

COLUMNS = "weeks.id, weeks.guild, starts, ends, state"
ALL_TIME = 0
"""Stands for a week's id in the running totals."""
SITS_OUT = "SELECT 1 FROM sitting_out WHERE week = ? AND id_hash = ?"
"""Whether someone's rounds count on no board in a week, since they were forgotten in it."""
_FROM_NOW_ON = f"""SELECT {COLUMNS} FROM weeks WHERE guild = ?1
    AND starts >= (SELECT coalesce(max(starts), ?2) FROM weeks WHERE guild = ?1 AND starts <= ?2) ORDER BY starts"""


class Week(NamedTuple):
    id: int | None
    """None for a week in which nothing has happened."""
    guild: int
    starts: int
    ends: int
    state: str = "open"

    def takes(self, instant: float) -> bool:
        return self.state == "open" and self.starts <= instant < self.ends


async def present(db: Database, guild: int, now: float) -> Week:
    """The week that a round would go into, whether or not it has a row."""
    return _week_to_fill(guild, await db.read(_FROM_NOW_ON, (guild, now)), servers.settings(db, guild).calendar, now)


def current(transaction: Transaction, guild: int, now: float, holding: float | None = None) -> Week:
    """The same, or that of a round dealt at an earlier instant, with a row made for it if need be."""
    key = guild, holding or now
    if (latest := transaction.execute(_FROM_NOW_ON, key).fetchone()) and Week(*latest).takes(holding or now):
        return Week(*latest)
    calendar = servers.settings_within(transaction, guild).calendar
    reopen_premature(transaction, now)
    rows = transaction.execute(_FROM_NOW_ON, key).fetchall()
    week = _week_to_fill(guild, rows, calendar, holding or now)
    if week.id is not None:
        return week
    if any(Week(*row).ends > now for row in rows) and week.ends > now:
        log.warning("Server %d has a week that lies ahead: this machine's clock is wrong, or it was", guild)
    sql = "INSERT INTO weeks (guild, starts, ends) VALUES (?, ?, ?)"
    return week._replace(id=transaction.execute(sql, (guild, week.starts, week.ends)).lastrowid)


def reopen_premature(transaction: Transaction, now: float) -> None:
    """Reopen each server's last closed week, if it was closed after a jump of the clock that has been mended."""
    sql = """UPDATE weeks SET state = 'open', closed_at = NULL, posted_in = NULL, posted_after = NULL, trouble = NULL
        WHERE ends > :now + 3600 AND starts <= :now AND closed_at > ends + 3600 AND NOT EXISTS (
            SELECT 1 FROM weeks AS later WHERE guild = weeks.guild AND starts > weeks.starts AND state != 'open'
        ) RETURNING id, guild"""
    for week, guild in transaction.execute(sql, {"now": now}).fetchall():
        log.warning("A week of server %d was closed while this machine's clock was ahead, and is open again", guild)
        transaction.execute("DELETE FROM champions WHERE week = ?", (week,))
        servers.note_role_due(transaction, guild)


def reschedule(transaction: Transaction, week: Week, calendar: Calendar, now: float) -> None:
    """End the open week at the new calendar's next turn, which is after every round in it."""
    _, ends = calendar.week_around(max(now, week.starts))
    sql = """UPDATE weeks
        SET ends = min(?1, (SELECT coalesce(min(starts), ?1) FROM weeks WHERE guild = ?3 AND starts > ?4))
        WHERE id = ?2"""
    transaction.execute(sql, (ends, week.id, week.guild, week.starts))


async def around(db: Database, guild: int, instant: float) -> Week:
    """The week that holds an instant, whether or not it has a row."""
    sql = f"SELECT {COLUMNS} FROM weeks WHERE guild = ? AND starts <= ? ORDER BY starts DESC LIMIT 1"
    before = [Week(*row) for row in await db.read(sql, (guild, instant))]
    if before and instant < before[0].ends:
        return before[0]
    starts, ends = servers.settings(db, guild).calendar.week_around(instant)
    return Week(None, guild, max(starts, before[0].ends) if before else starts, ends)


async def played(db: Database, guild: int) -> list[Week]:
    """The weeks that have something on a board, latest first."""
    sql = f"""SELECT {COLUMNS} FROM weeks WHERE guild = ?1
        AND EXISTS (SELECT 1 FROM standings WHERE guild = ?1 AND week = weeks.id) ORDER BY starts DESC"""
    return [Week(*row) for row in await db.read(sql, (guild,))]


def _week_to_fill(guild: int, rows: list[Any], calendar: Calendar, now: float) -> Week:
    """The first that is not closed, from now on. A new one fits between its neighbours."""
    earliest, latest = 0, None
    for week in map(Week._make, rows):
        if week.starts > now:
            latest = week.starts
            break
        if week.takes(now):
            return week
        earliest, now = week.ends, max(now, week.ends)
    starts, ends = calendar.week_around(now)
    return Week(None, guild, max(starts, earliest), min(ends, latest or ends))
