from datetime import UTC, datetime

import pytest
from babel.dates import get_relative_name

from bot.chat.kit.audience import Audience
from bot.chat.league.typed_periods import resolve
from bot.engine.refusal import Refused
from bot.language import catalogues

NOW = datetime(2026, 12, 29, 12, tzinfo=UTC).timestamp()
MEANT = {
    "day 2026-12-29": ["dzisiaj", "dziś", "heute", "today", "daily", "сегодня", "오늘", "Tag"],
    "day 2026-12-28": ["wczoraj", "hier", "昨日", "1 day ago", "previous day", "ontem"],
    "day 2026-12-26": ["3 days ago"],
    "week 2026-12-28": [
        "weekly",
        "Woche",
        "за неделю",
        "la semana",
        "今週",
        "bu hafta",
        "current week",
        "w tym tygodniu",
    ],
    "week 2026-12-21": ["previous week", "vorige Woche", "за прошлую неделю", "semaine dernière", "저번 주", "26 Dec"],
    "month 2026-12-01": ["ce mois", "monthly", "Monat", "за месяц", "이번달", "Dec '26", "Dec\u201926"],
    "month 2026-11-01": ["previous month", "저번달", "mes anterior", "le mois dernier", "先月", "geçen ay"],
    "week 2026-12-14": ["Dec 20", "Dec 14 '26"],
}


async def period(db, typed, code="en"):
    """Return the span and first day of the period that a reader of this language means by what they type."""
    found = await resolve(db, 1, typed, NOW, Audience(language=catalogues.language(code)))
    return f"{found.span} {found.first_day}"


async def test_a_period_is_understood_in_any_language_whoever_types_it(db):
    expected = {typed: meant for meant, ways in MEANT.items() for typed in ways}
    assert {typed: await period(db, typed) for typed in expected} == expected


@pytest.mark.parametrize("code", catalogues.NAMES)
async def test_babels_name_for_each_period_means_that_period(db, code):
    for span in ("day", "week", "month"):
        for offset in (0, -1):
            in_english = get_relative_name(span, offset, locale="en")
            assert await period(db, get_relative_name(span, offset, locale=code), code) == await period(db, in_english)
        with pytest.raises(Refused):
            await period(db, get_relative_name(span, 1, locale=code), code)


@pytest.mark.parametrize(
    ("typed", "suggestion"),
    [
        ("Dec 26", "Type 2026-12 for the month, or 2026-12-26 for"),
        ("yesturday", "Did you mean Yesterday?"),
        ("the month before", "Did you mean This month or Last month?"),
        ("weekend", "Did you mean This week or Last week?"),
    ],
)
async def test_what_could_be_misread_is_refused_with_what_was_probably_meant(db, typed, suggestion):
    with pytest.raises(Refused) as refusal:
        await period(db, typed)
    assert suggestion in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "code"),
    [*((typed, "en") for typed in ("7 days", "7d", "30 days", "24h", "1 week", "2 months")), ("7 Tage", "de")],
)
async def test_a_length_of_time_is_not_taken_for_a_date_that_long_ago(db, typed, code):
    with pytest.raises(Refused, match="is not a period"):
        await period(db, typed, code)
