"""Past dates and months, as people type them."""

import re
import threading
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from babel import Locale

_FIGURES = re.compile(r"(\d{1,4})(?:[./-] ?| |[年년月월] ?)(\d{1,2})(?:(?:[./-] ?| |[月월] ?)(\d{1,4}))? ?[.日일]?")
_MONTH_IN_FIGURES = re.compile(
    r"(?:(?P<year>\d{4})(?:[./-]|[年년] ?))?(?P<month>\d{1,2})(?:[月월]|[./-](?P<after>\d{4}))?"
)
_MONTH_AND_TWO_FIGURES = re.compile(r"(?P<month>[^\W\d]+)[ ./-]*(?P<year>\d\d)")
_SHORT_YEAR = re.compile(r"['\u2018\u2019`](\d\d)\b")
_PARSING = threading.Lock()
"""dateparser keeps state between calls."""


def read_date(typed: str, now: datetime, locale: str, language: str) -> date:
    """In the locale's order of day and month, and the language's words or English. This blocks.

    Raises ValueError unless it is just one day.
    """
    typed = _SHORT_YEAR.sub(r" 20\1", unicodedata.normalize("NFKC", typed)).strip()
    with suppress(ValueError):
        return date.fromisoformat(typed)
    if figures := _FIGURES.fullmatch(typed):
        return _from_figures(figures, now.date(), Locale.parse(locale.replace("-", "_")))
    return _from_words(typed, now, language)


def read_month(typed: str, now: datetime, languages: Iterable[str]) -> date | None:
    """The first day of a month that is typed in one of these languages. With no year, it is the last that has begun."""
    typed = _SHORT_YEAR.sub(r" 20\1", unicodedata.normalize("NFKC", typed)).strip()
    languages = list(languages)
    if (figures := _MONTH_IN_FIGURES.fullmatch(typed)) and not typed.isdigit():
        month, year = int(figures["month"]), figures["year"] or figures["after"]
    else:
        year = found[0] if (found := re.search(r"\d{4}", typed)) else None
        name = bare(re.sub(r"(?i)(\bde |\bof )?\d{4}( ?[r\u0433]\.?$)?", "", typed))
        month = next((number for language in languages for number, known in _months(language) if known == name), 0)
    with suppress(ValueError):
        return date(int(year or now.year - (month > now.month)), month, 1)
    relative = _parsed(typed, now, languages[0], ["relative-time"])
    return relative.date_obj.date().replace(day=1) if relative.date_obj and relative.period == "month" else None


def read_days_ago(typed: str, now: datetime, language: str) -> date | None:
    """Return the day that words such as "3 days ago" count back to, if that is what they do. This blocks."""
    found = _parsed(typed, now, language, ["relative-time"])
    return found.date_obj.date() if found.date_obj and found.period == "day" else None


def read_month_of_a_short_year(typed: str, now: datetime, languages: Iterable[str]) -> date | None:
    """Return the month that something like "Dec 26" would be, if its figures were this year or the last."""
    found = _MONTH_AND_TWO_FIGURES.fullmatch(typed.strip())
    if not found or 2000 + int(found["year"]) not in (now.year, now.year - 1):
        return None
    month = read_month(f"{found['month']} 20{found['year']}", now, languages)
    return month if month and month <= now.date() else None


def _months(language: str) -> list[tuple[int, str]]:
    names = Locale.parse(language).months
    forms = (names[context][width] for context in ("stand-alone", "format") for width in ("wide", "abbreviated"))
    return [(number, bare(name)) for form in forms for number, name in form.items()]


def bare(word: str) -> str:
    """Without the capitals, accents, dots and spaces that people leave out."""
    return "".join(
        filter(
            str.isalnum, unicodedata.normalize("NFKD", word.casefold().replace("\N{LATIN SMALL LETTER DOTLESS I}", "i"))
        )
    )


def _from_figures(typed: re.Match[str], today: date, locale: Locale) -> date:
    figures = [figure for figure in typed.groups() if figure]
    own = "".join(re.findall("[yMd]", re.sub(r"(.)\1+", r"\1", locale.date_formats["short"].pattern)))
    if len(figures[0]) == 4 or re.search("[月월]", typed[0]):
        orders = ["yMd"]
    elif own == "Mdy":  # Discord's own default, which says little of its reader. No American writes a date with dots.
        orders = ["dMy"] if "." in typed[0] else ["dMy", "Mdy"]
    else:
        orders = [own, "dMy", "Mdy"]
    readings = []
    for order in orders:
        with suppress(ValueError):
            parts = zip(order if len(figures) == 3 else order.replace("y", ""), map(int, figures), strict=True)
            readings.append(_dated(dict(parts), today))
    (only,) = set(readings if own == "Mdy" else readings[:1])
    return only


def _dated(parts: dict[str, int], today: date) -> date:
    """With no year, it is the last that has come."""
    month, day = parts["M"], parts["d"]
    year = parts.get("y", today.year - ((month, day) > (today.month, today.day)))
    return date(year + 2000 if year < 100 else year, month, day)


def _from_words(typed: str, now: datetime, language: str) -> date:
    found = _parsed(typed, now, language, ["relative-time", "absolute-time"])
    if found.date_obj is None or found.period in ("month", "year") or not re.search(r"[^\W\d_]", typed):
        raise ValueError(typed)
    day: date = found.date_obj.date()
    return day


def _parsed(typed: str, now: datetime, language: str, parsers: list[str]) -> Any:
    from dateparser.date import DateDataParser  # It takes a while, and is seldom needed.

    settings: Any = {"RELATIVE_BASE": now.replace(tzinfo=None), "PREFER_DATES_FROM": "past"}
    settings |= {"REQUIRE_PARTS": ["day", "month"], "PARSERS": parsers}
    with _PARSING:
        return DateDataParser([language[:2], "en"], settings=settings).get_date_data(typed)
