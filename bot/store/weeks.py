"""Weeks are rows with a start and an end, made when first needed. A round belongs for good to the one it settles in."""

from typing import NamedTuple

from bot.league.calendar import Calendar
from bot.store import servers
from bot.store.database import Database, Transaction

COLUMNS = "weeks.id, weeks.guild, starts, ends, state"
ALL_TIME = 0
"""Stands for a week's id in the running totals."""


class Week(NamedTuple):
    id: int | None
    """None for a week in which nothing has happened."""
    guild: int
    starts: int
    ends: int
    state: str = "open"

    def takes(self, instant: float) -> bool:
        """Whether a round that settles now belongs here, given that this is the server's latest week."""
        return self.state == "open" and instant < self.ends


async def current(transaction: Transaction, guild: int, now: float) -> Week:
    """The open week, made if there is none. Should the clock go back, a closed week still stays closed."""
    calendar = (await servers.settings_within(transaction, guild)).calendar
    found = await transaction.read(
        f"SELECT {COLUMNS} FROM weeks WHERE guild = ? ORDER BY starts DESC LIMIT 1", (guild,)
    )
    latest = Week(*found[0]) if found else None
    if latest and latest.takes(now):
        return latest
    earliest = latest.ends if latest else 0
    starts, ends = calendar.week_around(max(now, earliest))
    made = await transaction.read(
        "INSERT INTO weeks (guild, starts, ends) VALUES (?, ?, ?) RETURNING id, guild, starts, ends",
        (guild, max(starts, earliest), ends),
    )
    return Week(*made[0])


async def reschedule(transaction: Transaction, week: Week, calendar: Calendar, now: float) -> None:
    """End the open week at the new calendar's next turn, which is after every round in it."""
    _, ends = calendar.week_around(max(now, week.starts))
    await transaction.execute("UPDATE weeks SET ends = ? WHERE id = ?", (ends, week.id))


async def around(db: Database, guild: int, instant: float) -> Week:
    """The week that holds an instant, whether or not it has a row."""
    sql = f"SELECT {COLUMNS} FROM weeks WHERE guild = ? AND starts <= ? ORDER BY starts DESC LIMIT 1"
    before = [Week(*row) for row in await db.read(sql, (guild, instant))]
    if before and instant < before[0].ends:
        return before[0]
    starts, ends = (await servers.settings(db, guild)).calendar.week_around(instant)
    return Week(None, guild, max(starts, before[0].ends) if before else starts, ends)


async def played(db: Database, guild: int) -> list[Week]:
    """The weeks that have something on a board, latest first."""
    sql = f"""SELECT {COLUMNS} FROM weeks WHERE guild = ?1
        AND EXISTS (SELECT 1 FROM standings WHERE guild = ?1 AND week = weeks.id) ORDER BY starts DESC"""
    return [Week(*row) for row in await db.read(sql, (guild,))]
