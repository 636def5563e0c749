"""The periods that a leaderboard can cover, as people type them."""

from contextlib import suppress
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from discord.app_commands import Choice

from bot.chat.kit.layout import MOST_CHOICES
from bot.engine.refusal import Refused, quoted
from bot.league.calendar import Calendar
from bot.store import servers, weeks
from bot.store.database import Database
from bot.store.weeks import Week

THIS_WEEK, LAST_WEEK, ALL_TIME = "this week", "last week", "all time"
DESCRIPTION = "This week (default), last week, all time, or a date in an earlier week"
_EARLIEST = datetime.fromisoformat("2015-01-01T00:00Z").timestamp()


async def resolve(db: Database, guild: int, typed: str | None, now: float) -> Week | None:
    """The week that is meant, or None for all time. A date means the week that holds it."""
    words = " ".join((typed or THIS_WEEK).lower().replace("-", " ").replace("_", " ").split())
    if words in (ALL_TIME, "all"):
        return None
    if words in (THIS_WEEK, "this", "week"):
        return await weeks.around(db, guild, now)
    if words in (LAST_WEEK, "last"):
        return await weeks.around(db, guild, (await weeks.around(db, guild, now)).starts - 1)
    calendar = (await servers.settings(db, guild)).calendar
    first, last = _instants(words.removeprefix("week of "), calendar)
    if not _EARLIEST <= first <= now:
        raise Refused(
            f"{quoted(typed)} is not a period. Choose this week, last week, all time, "
            f"or a past date such as {calendar.local(now):%Y-%m-%d}."
        )
    return await weeks.around(db, guild, min(last, now))


def reference(week: Week | None) -> str:
    """Words that `resolve` takes to this same period on any later day."""
    return f"@{week.starts}" if week else "all"


async def suggest(db: Database, guild: int, typed: str, now: float) -> list[Choice[str]]:
    calendar = (await servers.settings(db, guild)).calendar
    named = [Choice(name=period.capitalize(), value=period) for period in (THIS_WEEK, LAST_WEEK, ALL_TIME)]
    earlier = [
        Choice(name=f"Week of {calendar.local(week.starts):%Y-%m-%d}", value=reference(week))
        for week in await weeks.played(db, guild)
        if week.ends <= now
    ]
    return [choice for choice in named + earlier if typed.strip().lower() in choice.name.lower()][:MOST_CHOICES]


def title(week: Week | None, calendar: Calendar, now: float) -> str:
    if week is None:
        return "All time"
    return "This week" if now < week.ends and week.state == "open" else dated(week, calendar)


def dated(week: Week, calendar: Calendar) -> str:
    return f"Week of {calendar.date(week.starts)}"


def _instants(words: str, calendar: Calendar) -> tuple[float, float]:
    """The first and last instants of a date or a reference, and 0 for anything else."""
    with suppress(ValueError, OverflowError, OSError):
        if words.startswith("@"):
            return (int(words[1:]),) * 2
        day, zone = date.fromisoformat(words.replace(" ", "-")), ZoneInfo(calendar.timezone)
        return datetime.combine(day, time.min, zone).timestamp(), datetime.combine(day, time.max, zone).timestamp()
    return 0, 0
