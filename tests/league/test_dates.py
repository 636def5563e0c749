from datetime import UTC, datetime

import pytest
from discord import Locale

from bot.league.dates import read_date, read_month

NOW = datetime(2026, 12, 29, tzinfo=UTC)


@pytest.mark.parametrize(
    ("locale", "typed", "meant"),
    [
        ("ko", "12.3", "2026-12-03"),
        ("ko", "26. 12. 3.", "2026-12-03"),
        ("ko", "12월 3일", "2026-12-03"),
        ("ko", "25.12", "2026-12-25"),
        ("ja", "12月3日", "2026-12-03"),
        ("ja", "2025年\uff11\uff12月3日", "2025-12-03"),
        ("en-US", "12月3日", "2026-12-03"),
        ("zh-CN", "12/3", "2026-12-03"),
        ("de", "1.12.", "2026-12-01"),
        ("de", "31.12.", "2025-12-31"),
        ("de", "1. Dez.", "2026-12-01"),
        ("de", "2026.3.4", "2026-03-04"),
        ("fr", "03/04/2026", "2026-04-03"),
        ("pt_BR", "3/4/26", "2026-04-03"),
        ("en-GB", "03/04/2026", "2026-04-03"),
        ("en-US", "3.4.2026", "2026-04-03"),
        ("en-US", "12/25", "2026-12-25"),
        ("en-US", "3 weeks ago", "2026-12-08"),
    ],
)
def test_a_date_is_read_in_its_readers_order(locale, typed, meant):
    assert str(read_date(typed, NOW, locale, locale if locale != "zh-CN" else "en")) == meant


@pytest.mark.parametrize("locale", list(Locale), ids=str)
def test_every_locale_of_discords_has_an_order(locale):
    assert str(read_date("25.11", NOW, locale.value, "en")) == "2026-11-25"


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        *(("en-US", typed) for typed in ("03/04/2026", "last month", "this month", "2 months ago", "last year")),
        *(("de", typed) for typed in ("letzten Monat", "März 2026", "2026-03", "31.2.", "3_4")),
        ("ja", "先月"),
    ],
)
def test_what_is_not_just_one_day_is_refused(locale, typed):
    with pytest.raises(ValueError):  # noqa: PT011
        read_date(typed, NOW, locale, locale)


@pytest.mark.parametrize(
    ("language", "typed", "meant"),
    [
        ("en", "2026-03", "2026-03-01"),
        ("en", "3/2025", "2025-03-01"),
        ("en", "mar", "2026-03-01"),
        ("en", "2 months ago", "2026-10-01"),
        ("de", "letzten Monat", "2026-11-01"),
        ("fr", "aout 2025", "2025-08-01"),
        *(("en", typed, "None") for typed in ("12.3", "12", "2026", "14 March", "2026-13", "3 weeks ago", "12月3日")),
    ],
)
def test_a_month_is_told_from_a_date(language, typed, meant):
    assert str(read_month(typed, NOW, [language])) == meant
