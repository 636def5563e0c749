"""The periods that a leaderboard can cover, as people type them."""

from contextlib import suppress
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from discord.app_commands import Choice

from bot.chat.kit.layout import MOST_CHOICES
from bot.chat.messages.weeks import reference
from bot.chat.options import choice
from bot.engine.refusal import Refused, quoted
from bot.league.calendar import Calendar
from bot.phrases import marked, phrase
from bot.store import servers, weeks
from bot.store.database import Database
from bot.store.weeks import Week

THIS_WEEK, LAST_WEEK, ALL_TIME = "this week", "last week", "all time"
DESCRIPTION = marked("This week (default), last week, all time, or a date in an earlier week")
_EARLIEST = datetime.fromisoformat("2015-01-01T00:00Z").timestamp()


async def resolve(db: Database, guild: int, typed: str | None, now: float) -> Week | None:
    """The week that is meant, or None for all time. A date means the week that holds it."""
    words = " ".join((typed or THIS_WEEK).lower().replace("-", " ").replace("_", " ").split())
    if words in (ALL_TIME, "all"):
        return None
    if words in (THIS_WEEK, "this", "week"):
        return await weeks.present(db, guild, now)
    if words in (LAST_WEEK, "last"):
        return await weeks.around(db, guild, (await weeks.present(db, guild, now)).starts - 1)
    calendar = (await servers.settings(db, guild)).calendar
    first, last = _instants(words.removeprefix("week of "), calendar)
    if not _EARLIEST <= first <= now:
        raise Refused(
            phrase(
                "{typed} is not a period. Choose this week, last week, all time, or a past date such as {date}.",
                typed=quoted(typed),
                date=f"{calendar.local(now):%Y-%m-%d}",
            )
        )
    return await weeks.around(db, guild, min(last, now))


async def suggest(db: Database, guild: int, typed: str, now: float) -> list[Choice[str]]:
    calendar = (await servers.settings(db, guild)).calendar
    named = {THIS_WEEK: phrase("This week"), LAST_WEEK: phrase("Last week"), ALL_TIME: phrase("All time")}
    earlier = {
        reference(week): phrase("Week of {date}", date=f"{calendar.local(week.starts):%Y-%m-%d}")
        for week in await weeks.played(db, guild)
        if week.ends <= now
    }
    choices = [choice(name, value) for value, name in (named | earlier).items()]
    return [one for one in choices if typed.strip().lower() in one.name.lower()][:MOST_CHOICES]


def _instants(words: str, calendar: Calendar) -> tuple[float, float]:
    """The first and last instants of a date or a reference, and 0 for anything else."""
    with suppress(ValueError, OverflowError, OSError):
        if words.startswith("@"):
            return (int(words[1:]),) * 2
        day, zone = date.fromisoformat(words.replace(" ", "-")), ZoneInfo(calendar.timezone)
        return datetime.combine(day, time.min, zone).timestamp(), datetime.combine(day, time.max, zone).timestamp()
    return 0, 0
