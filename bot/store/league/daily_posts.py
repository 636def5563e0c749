"""This module says whether the morning's post about yesterday is due, what it tells, and where the last one is."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.league.calendar import Span
from bot.store.db.database import Database
from bot.store.league import boards, periods, titles
from bot.store.league.boards import Board, Row
from bot.store.league.periods import Period
from bot.store.league.titles import Title
from bot.store.servers import servers

HOUR = 9
"""The post is due at this hour, in the server's time zone."""
LEAST_PLAYERS = 3
"""A day with fewer players on its main board gets no post."""
LATEST_SECONDS = 12 * 3600
"""A post that is later than this is given up."""
_MOST_ROWS_READ = 1000


class Posted(NamedTuple):
    """This is where a server's last daily post is."""

    day: int
    """The post tells of the day that started at this instant."""
    channel: int
    message: int


@dataclass(frozen=True, slots=True)
class Yesterday:
    """This is what a daily post tells."""

    day: Period
    week: Period
    """This is the week that the day was in."""
    best: list[Row]
    also_tied: int
    """This many more players are level with the last of the best."""
    days_title: Title | None
    leaders: list[Row]
    """These players lead that week, with a gain, if it is still going on."""
    weeks_title: Title | None


async def due(db: Database, guild: int, now: float) -> Yesterday | None:
    """Return the day that a server's post should now tell of, unless none is due or it has been posted."""
    settings = servers.settings(db, guild)
    if not settings.daily_post:
        return None
    mornings = replace(settings.calendar, hour=HOUR)
    morning = mornings.around(Span.DAY, now).starts
    if now > morning + LATEST_SECONDS:
        return None
    day = periods.before(db, periods.around(db, guild, Span.DAY, morning))
    previous_morning = mornings.around(Span.DAY, morning - 1).starts
    is_old_news = day.ends <= previous_morning
    posted = last(db, guild)
    is_posted = posted is not None and posted.day == day.starts
    # A database that was restored since the morning would not know of a post that was made before the restore.
    may_be_posted = db.read_by_key("SELECT 1 FROM this_file WHERE restored_at >= ?", (morning,))
    if day.state == "open" or is_old_news or is_posted or may_be_posted:
        return None
    rows = await boards.rows(db, Board(day), _MOST_ROWS_READ)
    if len(rows) < LEAST_PLAYERS:
        return None
    best = rows[:LEAST_PLAYERS]
    also_tied = sum(row.rank == best[-1].rank for row in rows[LEAST_PLAYERS:])
    week = periods.around(db, guild, Span.WEEK, day.ends - 1)
    top = await boards.rows(db, Board(week), boards.PAGE_SIZE) if now < week.ends else []
    leaders = [row for row in top if row.rank == 1 and row.net > 0]
    days_title = await titles.of(db, day, with_hidden=False)
    weeks_title = await titles.of(db, week, with_hidden=False)
    return Yesterday(day, week, best, also_tied, days_title, leaders, weeks_title)


def last(db: Database, guild: int) -> Posted | None:
    """Return where a server's last daily post is, or None if it has had none."""
    found = db.read_by_key("SELECT day, channel, message FROM daily_posts WHERE guild = ?", (guild,))
    return Posted(*found[0]) if found else None


async def note_posted(db: Database, guild: int, posted: Posted) -> None:
    await db.write("REPLACE INTO daily_posts VALUES (?, ?, ?, ?)", (guild, *posted))
