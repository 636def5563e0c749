"""The periods that a leaderboard can cover, as people type them."""

import asyncio
import re
from contextlib import suppress
from datetime import datetime, time, timedelta
from difflib import get_close_matches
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
from bot.language.phrases import ENGLISH, Language, either, joined, marked, phrase
from bot.league.calendar import Calendar, Span
from bot.league.dates import bare, read_date, read_days_ago, read_month, read_month_of_a_short_year
from bot.league.period_words import Relative, read_relative, span_mentioned
from bot.store.db.database import Database
from bot.store.league import periods
from bot.store.league.periods import Period
from bot.store.servers import servers


class _Dated(NamedTuple):
    """A period that is given by a time."""

    span: Span
    first: float
    """This is the first instant of what was typed."""
    within: float
    """This instant is surely in its period."""


_NAMES = {
    Relative(Span.DAY): PRESENT[Span.DAY],
    Relative(Span.DAY, last=True): phrase("Yesterday"),
    Relative(Span.WEEK): PRESENT[Span.WEEK],
    Relative(Span.WEEK, last=True): phrase("Last week"),
    Relative(Span.MONTH): PRESENT[Span.MONTH],
    Relative(Span.MONTH, last=True): phrase("Last month"),
    Relative(Span.ALL_TIME): PRESENT[Span.ALL_TIME],
}
_SHORT = {"": "this week", "this": "this week", "week": "this week", "last": "last week", "all": "all time"}
_SHORT |= {"day": "today", "month": "this month"}
DESCRIPTION = marked("Today, this week (default), a month, all time, or a date in an earlier week")
_EARLIEST = datetime.fromisoformat("2015-01-01T00:00Z").timestamp()
_MONTHS_SUGGESTED = 6


async def resolve(db: Database, guild: int, typed: str | None, now: float, reader: Audience = ANYONE) -> Period:
    """Find the period that is meant in any of the bot's languages, the reader's first. A date means its week."""
    calendar = servers.settings(db, guild).calendar
    words = typed or ""
    meant: Relative | _Dated | None = _named(words, reader.language, ENGLISH)
    if meant is None:
        meant = await asyncio.to_thread(_read, words, calendar, now, reader)
    if isinstance(meant, Relative):
        if meant.span is Span.ALL_TIME:
            return periods.all_time(guild)
        current = periods.current(db, guild, meant.span, now)
        return periods.before(db, current) if meant.last else current
    if meant is None or not _EARLIEST <= meant.first <= now:
        raise await asyncio.to_thread(_not_a_period, words, calendar.local(now), reader)
    return periods.around(db, guild, meant.span, min(meant.within, now))


async def suggest(db: Database, interaction: Interaction, typed: str, now: float) -> list[Choice[str]]:
    origin = audiences.origin_of(db, interaction)
    months, weeks = [
        [period for period in await periods.played(db, origin.guild, span) if period.ends <= now]
        for span in (Span.MONTH, Span.WEEK)
    ]
    named = {str(name).lower(): name for name in _NAMES.values()}
    named |= {reference(month): dated(month) for month in months[: None if typed else _MONTHS_SUGGESTED]}
    named |= {reference(week): week_of(str(week.first_day)) for week in weeks}
    return suggestions(named, typed, origin.reader.language)


def _named(typed: str, *languages: Language) -> Relative | None:
    """Find the period that has just this name in the bot's own messages."""
    words = bare(_SHORT.get(bare(typed) or typed.strip(), typed))
    return next((_by_name(language)[words] for language in languages if words in _by_name(language)), None)


@cache
def _by_name(language: Language) -> dict[str, Relative]:
    return {bare(language.say(name)): period for period, name in _NAMES.items()}


def _languages(reader: Audience) -> list[Language]:
    return [reader.language, *map(catalogues.language, catalogues.NAMES)]


def _read(typed: str, calendar: Calendar, now: float, reader: Audience) -> Relative | _Dated | None:
    """Read a button's reference, a period's name in any language, a month or a day. This blocks."""
    with suppress(ValueError, OverflowError, OSError):
        if found := re.fullmatch(r"@([dm]?)(\d+)", typed):
            span = next(span for span, letter in LETTERS.items() if letter == found[1])
            return _Dated(span, int(found[2]), int(found[2]))
        for language in _languages(reader):
            if named := _named(typed, language) or read_relative(typed, language):
                return named
        if month := read_month(typed, calendar.local(now), [reader.language.locale, *catalogues.NAMES]):
            return _Dated(Span.MONTH, calendar.start_of(month), calendar.start_of(month + timedelta(14)))
        return _read_a_day(typed, calendar, now, reader)
    return None


def _read_a_day(typed: str, calendar: Calendar, now: float, reader: Audience) -> _Dated:
    """Read a count of days back, which means that day, or a date, which means its week."""
    local_now = calendar.local(now)
    if day := read_days_ago(typed, local_now, reader.language.locale):
        instant = now - (local_now.date() - day).total_seconds()
        return _Dated(Span.DAY, instant, instant)
    month = read_month_of_a_short_year(typed, local_now, [reader.language.locale, *catalogues.NAMES])
    for language in (reader.language, ENGLISH):
        before, after = (re.escape(words.strip()) for words in language.say(week_of("|")).split("|"))
        typed = re.sub(rf"(?i)^\s*{before}(.*?){after}\s*$", r"\1", typed).strip()
    day = read_date(typed, local_now, reader.locale, reader.language.locale)
    if month:
        raise Refused(
            phrase(
                "{typed} could be a month or a date. Type {month} for the month, or {date} for that date's week.",
                typed=quoted(typed),
                month=f"{month:%Y-%m}",
                date=str(day),
            )
        )
    first, last = (datetime.combine(day, at, ZoneInfo(calendar.timezone)).timestamp() for at in (time.min, time.max))
    return _Dated(Span.WEEK, first, last)


def _not_a_period(typed: str, now: datetime, reader: Audience) -> Refused:
    """Refuse what could not be read, and suggest the periods that it looks most like. This blocks."""
    why = phrase(
        "{typed} is not a period. Choose one from the list, or type a month, or a past date such as {date}.",
        typed=quoted(typed),
        date=f"{now:%Y-%m-%d}",
    )
    names = _by_name(ENGLISH) | _by_name(reader.language)
    likely = [names[name] for name in get_close_matches(bare(typed), names, n=1, cutoff=0.75)]
    if not likely and (span := span_mentioned(typed, reader.language) or span_mentioned(typed, ENGLISH)):
        likely = [Relative(span), Relative(span, last=True)]
    guess = phrase("Did you mean {periods}?", periods=either(_NAMES[one] for one in likely)) if likely else None
    return Refused(joined(" ", why, guess))
