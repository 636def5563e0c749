"""Yesterday's post: whether one is due, what it says, and where the last one is."""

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
LEAST_PLAYERS = 3
LATEST_SECONDS = 12 * 3600


class Posted(NamedTuple):
    day: int
    """This is when the day that it tells of started."""
    channel: int
    message: int


@dataclass(frozen=True, slots=True)
class Yesterday:
    day: Period
    week: Period
    """This is the week that the day was in."""
    best: list[Row]
    days_title: Title | None
    leaders: list[Row]
    """These lead that week, if it is still going on."""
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
    is_old_news = day.ends <= mornings.around(Span.DAY, morning - 1).starts
    posted = last(db, guild)
    may_be_posted = db.read_by_key("SELECT 1 FROM this_file WHERE restored_at >= ?", (morning,))
    if day.state == "open" or is_old_news or may_be_posted or (posted and posted.day == day.starts):
        return None
    best = await boards.rows(db, Board(day), LEAST_PLAYERS)
    if len(best) < LEAST_PLAYERS:
        return None
    week = periods.around(db, guild, Span.WEEK, day.ends - 1)
    top = await boards.rows(db, Board(week), boards.PAGE_SIZE) if now < week.ends else []
    days_title, weeks_title = [await titles.of(db, period, with_hidden=False) for period in (day, week)]
    return Yesterday(day, week, best, days_title, [row for row in top if row.rank == 1], weeks_title)


def last(db: Database, guild: int) -> Posted | None:
    found = db.read_by_key("SELECT day, channel, message FROM daily_posts WHERE guild = ?", (guild,))
    return next(map(Posted._make, found), None)


async def note_posted(db: Database, guild: int, posted: Posted) -> None:
    await db.write("REPLACE INTO daily_posts VALUES (?, ?, ?, ?)", (guild, *posted))
