"""This module reads the period of a leaderboard as people type it, and suggests periods as they type."""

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
from bot.chat.league.messages.period_names import CURRENT_NAMES, LETTERS, dated, reference, week_of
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
    """A dated period is given by a time, and not by a name such as "last week"."""

    span: Span
    first: float
    """This is the first instant of what was typed."""
    within: float
    """This instant is sure to lie in the period that is meant."""


_NAMES = {
    Relative(Span.DAY): CURRENT_NAMES[Span.DAY],
    Relative(Span.DAY, last=True): phrase("Yesterday"),
    Relative(Span.WEEK): CURRENT_NAMES[Span.WEEK],
    Relative(Span.WEEK, last=True): phrase("Last week"),
    Relative(Span.MONTH): CURRENT_NAMES[Span.MONTH],
    Relative(Span.MONTH, last=True): phrase("Last month"),
    Relative(Span.ALL_TIME): CURRENT_NAMES[Span.ALL_TIME],
}
_ABBREVIATIONS = {
    "": "this week",
    "this": "this week",
    "week": "this week",
    "last": "last week",
    "all": "all time",
    "day": "today",
    "month": "this month",
}
_SPANS_BY_LETTER = {letter: span for span, letter in LETTERS.items()}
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
    """Suggest the named periods, and the past months and weeks with play, that match what is typed so far."""
    origin = audiences.origin_of(db, interaction)
    months = await _past_periods_with_play(db, origin.guild, Span.MONTH, now)
    weeks = await _past_periods_with_play(db, origin.guild, Span.WEEK, now)
    if not typed:
        months = months[:_MONTHS_SUGGESTED]
    labels = {str(name).lower(): name for name in _NAMES.values()}
    labels |= {reference(month): dated(month) for month in months}
    labels |= {reference(week): week_of(str(week.first_day)) for week in weeks}
    return suggestions(labels, typed, origin.reader.language)


async def _past_periods_with_play(db: Database, guild: int, span: Span, now: float) -> list[Period]:
    return [period for period in await periods.played(db, guild, span) if period.ends <= now]


def _named(typed: str, *languages: Language) -> Relative | None:
    """Find the period that the bot's own messages call by this name, in the first language that has the name."""
    # Only blank text may count as the empty abbreviation, and not punctuation, which `bare` also reduces to nothing.
    abbreviation = bare(typed) or typed.strip()
    name = bare(_ABBREVIATIONS.get(abbreviation, typed))
    for language in languages:
        if name in _by_name(language):
            return _by_name(language)[name]
    return None


@cache
def _by_name(language: Language) -> dict[str, Relative]:
    """Map each period's name in a language, without capitals, accents or spaces, to that period."""
    return {bare(language.say(name)): period for period, name in _NAMES.items()}


def _languages(reader: Audience) -> list[Language]:
    """List all the bot's languages, starting with the reader's."""
    return [reader.language, *map(catalogues.language, catalogues.NAMES)]


def _read(typed: str, calendar: Calendar, now: float, reader: Audience) -> Relative | _Dated | None:
    """Read a button's reference, a period's name in any language, a month or a day, or else return None.

    This function blocks, so it is run in a thread.
    """
    with suppress(ValueError, OverflowError, OSError):
        if found := re.fullmatch(r"@([dm]?)(\d+)", typed):
            letter, starts = found.groups()
            return _Dated(_SPANS_BY_LETTER[letter], int(starts), int(starts))
        for language in _languages(reader):
            named = _named(typed, language) or read_relative(typed, language)
            if named:
                return named
        month = read_month(typed, calendar.local(now), [reader.language.locale, *catalogues.NAMES])
        if month:
            mid_month = month + timedelta(days=14)
            return _Dated(Span.MONTH, calendar.start_of(month), calendar.start_of(mid_month))
        return _read_a_day(typed, calendar, now, reader)
    return None


def _read_a_day(typed: str, calendar: Calendar, now: float, reader: Audience) -> _Dated:
    """Read a count of days back, which means that day, or a date, which means its week.

    Text that could be either a month or a date, such as "Dec 26", is refused. Text that is no date raises `ValueError`.
    """
    local_now = calendar.local(now)
    if day := read_days_ago(typed, local_now, reader.language.locale):
        instant = now - (local_now.date() - day).total_seconds()
        return _Dated(Span.DAY, instant, instant)
    month = read_month_of_a_short_year(typed, local_now, [reader.language.locale, *catalogues.NAMES])
    for language in (reader.language, ENGLISH):
        typed = _without_week_of(typed, language)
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
    zone = ZoneInfo(calendar.timezone)
    day_starts = datetime.combine(day, time.min, zone).timestamp()
    day_ends = datetime.combine(day, time.max, zone).timestamp()
    return _Dated(Span.WEEK, day_starts, day_ends)


def _without_week_of(typed: str, language: Language) -> str:
    """Strip a language's words for "Week of" from around a date, since people copy them from the bot's titles."""
    before, after = language.say(week_of("|")).split("|")
    pattern = rf"(?i)^\s*{re.escape(before.strip())}(.*?){re.escape(after.strip())}\s*$"
    return re.sub(pattern, r"\1", typed).strip()


def _not_a_period(typed: str, now: datetime, reader: Audience) -> Refused:
    """Return the refusal for text that is no period, with the periods that it looks most like.

    This function blocks, so it is run in a thread.
    """
    why = phrase(
        "{typed} is not a period. Choose one from the list, or type a month, or a past date such as {date}.",
        typed=quoted(typed),
        date=f"{now:%Y-%m-%d}",
    )
    likely = [_NAMES[period] for period in _likely_periods(typed, reader.language)]
    guess = phrase("Did you mean {periods}?", periods=either(likely)) if likely else None
    return Refused(joined(" ", why, guess))


def _likely_periods(typed: str, language: Language) -> list[Relative]:
    """Guess the period whose name is misspelt, or else the current and the last period of a span that is mentioned."""
    names = _by_name(ENGLISH) | _by_name(language)
    closest = get_close_matches(bare(typed), names, n=1, cutoff=0.75)
    if closest:
        return [names[closest[0]]]
    span = span_mentioned(typed, language) or span_mentioned(typed, ENGLISH)
    if span:
        return [Relative(span), Relative(span, last=True)]
    return []
