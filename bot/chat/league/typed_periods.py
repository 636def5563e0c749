"""The periods that a leaderboard can cover, as people type them."""

import asyncio
import re
from contextlib import suppress
from datetime import datetime, time, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from discord import Interaction
from discord.app_commands import Choice

from bot.chat import audiences
from bot.chat.kit.audience import ANYONE, Audience
from bot.chat.kit.suggestions import suggestions
from bot.chat.league.messages.period_names import LETTERS, PRESENT, dated, reference, week_of
from bot.engine.refusal import Refused, quoted
from bot.language import catalogues
from bot.language.phrases import ENGLISH, Language, Phrase, marked, phrase
from bot.league.calendar import Calendar, Span
from bot.league.dates import bare, read_date, read_month
from bot.store.db.database import Database
from bot.store.league import periods
from bot.store.league.periods import Period
from bot.store.servers import servers


class _Named(NamedTuple):
    name: Phrase
    span: Span
    last: bool = False


_NAMED = {
    "today": _Named(PRESENT[Span.DAY], Span.DAY),
    "yesterday": _Named(phrase("Yesterday"), Span.DAY, last=True),
    "this week": _Named(PRESENT[Span.WEEK], Span.WEEK),
    "last week": _Named(phrase("Last week"), Span.WEEK, last=True),
    "this month": _Named(PRESENT[Span.MONTH], Span.MONTH),
    "last month": _Named(phrase("Last month"), Span.MONTH, last=True),
    "all time": _Named(PRESENT[Span.ALL_TIME], Span.ALL_TIME),
}
_SHORT = {"": "this week", "this": "this week", "week": "this week", "last": "last week", "all": "all time"}
_SHORT |= {"day": "today", "month": "this month"}
DESCRIPTION = marked("Today, this week (default), a month, all time, or a date in an earlier week")
_EARLIEST = datetime.fromisoformat("2015-01-01T00:00Z").timestamp()
_MONTHS_SUGGESTED = 6


async def resolve(db: Database, guild: int, typed: str | None, now: float, reader: Audience = ANYONE) -> Period:
    """In any of the bot's languages, the reader's first. A date means its week."""
    calendar, words = servers.settings(db, guild).calendar, typed or ""
    meant: _Named | tuple[Span, float, float] | None = _named(words, reader.language, ENGLISH)
    if meant is None:
        meant = await asyncio.to_thread(_read, words, calendar, now, reader)
    if isinstance(meant, _Named):
        if meant.span is Span.ALL_TIME:
            return periods.all_time(guild)
        present = periods.present(db, guild, meant.span, now)
        return periods.before(db, present) if meant.last else present
    span, first, within = meant
    if not _EARLIEST <= first <= now:
        raise Refused(
            phrase(
                "{typed} is not a period. Choose one from the list, or type a month, or a past date such as {date}.",
                typed=quoted(typed),
                date=f"{calendar.local(now):%Y-%m-%d}",
            )
        )
    return periods.around(db, guild, span, min(within, now))


async def suggest(db: Database, interaction: Interaction, typed: str, now: float) -> list[Choice[str]]:
    origin = audiences.origin_of(db, interaction)
    months, weeks = [
        [period for period in await periods.played(db, origin.guild, span) if period.ends <= now]
        for span in (Span.MONTH, Span.WEEK)
    ]
    named = {value: one.name for value, one in _NAMED.items()}
    named |= {reference(month): dated(month) for month in months[: None if typed else _MONTHS_SUGGESTED]}
    named |= {reference(week): week_of(str(week.first_day)) for week in weeks}
    return suggestions(named, typed, origin.reader.language)


def _named(typed: str, *languages: Language) -> _Named | None:
    words = bare(_SHORT.get(bare(typed) or typed.strip(), typed))
    return next((_names(language)[words] for language in languages if words in _names(language)), None)


@cache
def _names(language: Language) -> dict[str, _Named]:
    return {bare(language.say(one.name)): one for one in _NAMED.values()}


def _read(typed: str, calendar: Calendar, now: float, reader: Audience) -> _Named | tuple[Span, float, float]:
    """Or a span, with the first instant of what was typed and one that is surely in its period. This blocks."""
    with suppress(ValueError, OverflowError, OSError):
        if found := re.fullmatch(r"@([dm]?)(\d+)", typed):
            return next(span for span, letter in LETTERS.items() if letter == found[1]), int(found[2]), int(found[2])
        if named := _named(typed, *map(catalogues.language, catalogues.NAMES)):
            return named
        if month := read_month(typed, calendar.local(now), [reader.language.locale, *catalogues.NAMES]):
            return Span.MONTH, calendar.turn(month), calendar.turn(month + timedelta(14))
        for tongue in (reader.language, ENGLISH):
            before, after = (re.escape(words.strip()) for words in tongue.say(week_of("|")).split("|"))
            typed = re.sub(rf"(?i)^\s*{before}(.*?){after}\s*$", r"\1", typed).strip()
        day = read_date(typed, calendar.local(now), reader.locale, reader.language.locale)
        first, last = (
            datetime.combine(day, at, ZoneInfo(calendar.timezone)).timestamp() for at in (time.min, time.max)
        )
        return Span.WEEK, first, last
    return Span.WEEK, 0, 0
