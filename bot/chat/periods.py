"""The periods that a leaderboard can cover, as people type them."""

import asyncio
import re
import threading
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any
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
_PARSING = threading.Lock()
"""dateparser keeps state between calls."""


async def resolve(db: Database, guild: int, typed: str | None, now: float) -> Week | None:
    """The week that is meant, or None for all time. A date means the week that holds it."""
    words = re.sub(r"[\s_-]", "", (typed or THIS_WEEK).lower())
    if words in ("alltime", "all"):
        return None
    if words in ("thisweek", "this", "week", ""):
        return await weeks.present(db, guild, now)
    if words in ("lastweek", "last"):
        return await weeks.around(db, guild, (await weeks.present(db, guild, now)).starts - 1)
    calendar = (await servers.settings(db, guild)).calendar
    first, last = await asyncio.to_thread(_instants, typed or "", calendar, now)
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


def _instants(typed: str, calendar: Calendar, now: float) -> tuple[float, float]:
    """The first and last instants of a date or a reference, and 0 for anything else."""
    with suppress(ValueError, OverflowError, OSError):
        if typed.startswith("@"):
            return (int(typed[1:]),) * 2
        day, zone = (
            _date(re.sub(r"(?i)^\s*week\s+of", "", typed).strip(), calendar.local(now)),
            ZoneInfo(calendar.timezone),
        )
        return datetime.combine(day, time.min, zone).timestamp(), datetime.combine(day, time.max, zone).timestamp()
    return 0, 0


def _date(typed: str, now: datetime) -> date:
    """Raises ValueError unless it is just one date, whether the day or the month comes first."""
    with suppress(ValueError):
        return date.fromisoformat(typed)
    import dateparser  # It takes a while, and is seldom needed.

    settings: Any = {"RELATIVE_BASE": now.replace(tzinfo=None), "PREFER_DATES_FROM": "past"}
    settings |= {"REQUIRE_PARTS": ["day", "month"], "PARSERS": ["relative-time", "absolute-time"]}
    orders = ("YMD",) if re.match(r"\d{4}", typed) else ("DMY", "MDY")
    with _PARSING:
        readings = [
            dateparser.parse(typed, languages=["en"], settings=settings | {"DATE_ORDER": one}) for one in orders
        ]
    (only,) = {reading.date() for reading in readings if reading}
    return only
