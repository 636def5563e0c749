"""The periods that a leaderboard can cover, as people type them."""

import asyncio
import re
from contextlib import suppress
from datetime import datetime, time
from zoneinfo import ZoneInfo

from discord import Interaction
from discord.app_commands import Choice

from bot.chat import audiences
from bot.chat.kit.audience import ANYONE, Audience
from bot.chat.kit.suggestions import suggestions
from bot.chat.league.messages.weeks import reference, week_of
from bot.engine.refusal import Refused, quoted
from bot.language.phrases import ENGLISH, marked, phrase
from bot.league.calendar import Calendar
from bot.league.dates import read_date
from bot.store.db.database import Database
from bot.store.league import weeks
from bot.store.league.weeks import Week
from bot.store.servers import servers

THIS_WEEK, LAST_WEEK, ALL_TIME = "this week", "last week", "all time"
_NAMED = {THIS_WEEK: phrase("This week"), LAST_WEEK: phrase("Last week"), ALL_TIME: phrase("All time")}
_SHORT = {"": THIS_WEEK, "this": THIS_WEEK, "week": THIS_WEEK, "last": LAST_WEEK, "all": ALL_TIME}
DESCRIPTION = marked("This week (default), last week, all time, or a date in an earlier week")
_EARLIEST = datetime.fromisoformat("2015-01-01T00:00Z").timestamp()


async def resolve(db: Database, guild: int, typed: str | None, now: float, reader: Audience = ANYONE) -> Week | None:
    """The week meant, in English or the reader's language, or None for all time. A date means its week."""
    names = {
        _squeezed(tongue.say(name)): value for value, name in _NAMED.items() for tongue in (reader.language, ENGLISH)
    }
    meant = (names | _SHORT).get(_squeezed(typed or ""))
    if meant == ALL_TIME:
        return None
    if meant:
        week = await weeks.present(db, guild, now)
        return week if meant == THIS_WEEK else await weeks.around(db, guild, week.starts - 1)
    calendar = servers.settings(db, guild).calendar
    first, last = await asyncio.to_thread(_instants, typed or "", calendar, now, reader)
    if not _EARLIEST <= first <= now:
        raise Refused(
            phrase(
                "{typed} is not a period. Choose this week, last week, all time, or a past date such as {date}.",
                typed=quoted(typed),
                date=f"{calendar.local(now):%Y-%m-%d}",
            )
        )
    return await weeks.around(db, guild, min(last, now))


async def suggest(db: Database, interaction: Interaction, typed: str, now: float) -> list[Choice[str]]:
    origin = audiences.origin_of(db, interaction)
    calendar = servers.settings(db, origin.guild).calendar
    earlier = {
        reference(week): week_of(f"{calendar.local(week.starts):%Y-%m-%d}")
        for week in await weeks.played(db, origin.guild)
        if week.ends <= now
    }
    return suggestions(_NAMED | earlier, typed, origin.reader.language)


def _squeezed(words: str) -> str:
    return re.sub(r"[\s_-]", "", words.casefold())


def _instants(typed: str, calendar: Calendar, now: float, reader: Audience) -> tuple[float, float]:
    """The first and last instants of a date or a reference, and 0 for anything else."""
    with suppress(ValueError, OverflowError, OSError):
        if typed.startswith("@"):
            return (int(typed[1:]),) * 2
        for tongue in (reader.language, ENGLISH):
            before, after = (re.escape(words.strip()) for words in tongue.say(week_of("|")).split("|"))
            typed = re.sub(rf"(?i)^\s*{before}(.*?){after}\s*$", r"\1", typed).strip()
        day = read_date(typed, calendar.local(now), reader.locale, reader.language.locale)
        zone = ZoneInfo(calendar.timezone)
        return datetime.combine(day, time.min, zone).timestamp(), datetime.combine(day, time.max, zone).timestamp()
    return 0, 0
