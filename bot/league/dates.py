"""This module reads past dates and months as people type them."""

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
_YEAR_WITH_ITS_WORDS = re.compile(r"(?i)(\bde |\bof )?\d{4}( ?[r\u0433]\.?$)?")
"""This matches a year with any "de" or "of" before it, and any Polish or Russian letter for "year" after it."""
_PARSING = threading.Lock()
"""This lock is held while dateparser runs, since dateparser keeps state between calls."""


def read_date(typed: str, now: datetime, locale: str, language: str) -> date:
    """Read a date in the locale's order of day and month, or in words of the language or of English. This blocks.

    Raise ValueError unless the text means just one day.
    """
    typed = _tidied(typed)
    with suppress(ValueError):
        return date.fromisoformat(typed)
    if figures := _FIGURES.fullmatch(typed):
        return _from_figures(figures, now.date(), Locale.parse(locale.replace("-", "_")))
    return _from_words(typed, now, language)


def read_month(typed: str, now: datetime, languages: Iterable[str]) -> date | None:
    """Return the first day of a month that is typed in any of these languages, or None if the text is no month.

    A month with no year is the last such month to have begun.
    """
    typed = _tidied(typed)
    languages = list(languages)
    figures = _MONTH_IN_FIGURES.fullmatch(typed)
    if figures and not typed.isdigit():
        month = int(figures["month"])
        year = figures["year"] or figures["after"]
    else:
        month = _month_named(_YEAR_WITH_ITS_WORDS.sub("", typed), languages)
        four_figures = re.search(r"\d{4}", typed)
        year = four_figures[0] if four_figures else None
    latest_year = now.year - 1 if month > now.month else now.year
    with suppress(ValueError):
        return date(int(year or latest_year), month, 1)
    relative = _counted_from_now(typed, now, languages[0])
    return relative.date_obj.date().replace(day=1) if relative and relative.period == "month" else None


def read_days_ago(typed: str, now: datetime, language: str) -> date | None:
    """Return the day that words such as "3 days ago" count back to, if that is what they do. This blocks."""
    found = _counted_from_now(typed, now, language)
    return found.date_obj.date() if found and found.period == "day" else None


def read_month_of_a_short_year(typed: str, now: datetime, languages: Iterable[str]) -> date | None:
    """Return the month that something like "Dec 26" would be, if its figures were this year or the last."""
    found = _MONTH_AND_TWO_FIGURES.fullmatch(typed.strip())
    if not found or 2000 + int(found["year"]) not in (now.year, now.year - 1):
        return None
    month = read_month(f"{found['month']} 20{found['year']}", now, languages)
    return month if month and month <= now.date() else None


def bare(word: str) -> str:
    """Return a word without the capitals, accents, dots and spaces that people leave out."""
    lower_case = word.casefold().replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
    decomposed = unicodedata.normalize("NFKD", lower_case)
    return "".join(filter(str.isalnum, decomposed))


def _tidied(typed: str) -> str:
    """Return text with plain figures for wide figures, a year such as '26 in full, and no spaces at its ends."""
    plain = unicodedata.normalize("NFKC", typed)
    return _SHORT_YEAR.sub(r" 20\1", plain).strip()


def _month_named(name: str, languages: Iterable[str]) -> int:
    """Return the number of the month that has a name in any of these languages, or 0 if no month has."""
    wanted = bare(name)
    for language in languages:
        for number, known in _month_names(language):
            if known == wanted:
                return number
    return 0


def _month_names(language: str) -> list[tuple[int, str]]:
    """List every form of each month's name in a language, made `bare`, with the month's number."""
    names = Locale.parse(language).months
    forms = (names[context][width] for context in ("stand-alone", "format") for width in ("wide", "abbreviated"))
    return [(number, bare(name)) for form in forms for number, name in form.items()]


def _from_figures(typed: re.Match[str], today: date, locale: Locale) -> date:
    """Read two or three figures as a date. Raise ValueError if they are no date, or could be either of two."""
    figures = [figure for figure in typed.groups() if figure]
    own_order = _order_of(locale)
    # The American order is Discord's own default, which says little of its reader.
    is_american = own_order == "Mdy"
    if len(figures[0]) == 4 or re.search("[月월]", typed[0]):
        orders = ["yMd"]
    elif is_american:
        orders = ["dMy"] if "." in typed[0] else ["dMy", "Mdy"]  # No American writes a date with dots.
    else:
        orders = [own_order, "dMy", "Mdy"]
    readings = []
    for order in orders:
        letters = order if len(figures) == 3 else order.replace("y", "")
        with suppress(ValueError):
            parts = dict(zip(letters, map(int, figures), strict=True))
            readings.append(_dated(parts, today))
    is_ambiguous = is_american and len(set(readings)) > 1
    if not readings or is_ambiguous:
        raise ValueError(typed[0])
    return readings[0]


def _order_of(locale: Locale) -> str:
    """Return the order in which a locale writes the year, month and day, such as "dMy"."""
    pattern = locale.date_formats["short"].pattern
    without_repeats = re.sub(r"(.)\1+", r"\1", pattern)
    return "".join(re.findall("[yMd]", without_repeats))


def _dated(parts: dict[str, int], today: date) -> date:
    """Build a date from its parts "y", "M" and "d". A date with no year is the last such date to have come."""
    month = parts["M"]
    day = parts["d"]
    is_yet_to_come = (month, day) > (today.month, today.day)
    latest_year = today.year - 1 if is_yet_to_come else today.year
    year = parts.get("y", latest_year)
    if year < 100:
        year += 2000
    return date(year, month, day)


def _from_words(typed: str, now: datetime, language: str) -> date:
    """Read a date that has words in it. Raise ValueError if it has no letters, or does not name a day."""
    found = _counted_from_now(typed, now, language) or _parsed(typed, now, language, "absolute-time")
    if found.date_obj is None or found.period in ("month", "year") or not re.search(r"[^\W\d_]", typed):
        raise ValueError(typed)
    day: date = found.date_obj.date()
    return day


def _counted_from_now(typed: str, now: datetime, language: str) -> Any:
    """Return what dateparser makes of words such as "2 weeks ago", or None if they do not count from now.

    Words with no direction, such as "30 days", give None, since they probably mean a length of time and not a date.
    """
    backwards = _parsed(typed, now, language, "relative-time")
    forwards = _parsed(typed, now, language, "relative-time", prefer="future")
    return backwards if backwards.date_obj and backwards.date_obj == forwards.date_obj else None


def _parsed(typed: str, now: datetime, language: str, parser: str, prefer: str = "past") -> Any:
    """Return what one of dateparser's parsers makes of a text, in a language or in English."""
    from dateparser.date import DateDataParser  # The import takes a while, and is seldom needed.

    settings: Any = {
        "RELATIVE_BASE": now.replace(tzinfo=None),
        "PREFER_DATES_FROM": prefer,
        "REQUIRE_PARTS": ["day", "month"],
        "PARSERS": [parser],
    }
    with _PARSING:
        return DateDataParser([language[:2], "en"], settings=settings).get_date_data(typed)
