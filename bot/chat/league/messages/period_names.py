"""This module names a period, both for people and in a button's id."""

from bot.language.phrases import Phrase, Text, capitalised, day, month, phrase
from bot.league.calendar import Span
from bot.store.league.periods import Period

CURRENT_NAMES = {
    Span.DAY: phrase("Today"),
    Span.WEEK: phrase("This week"),
    Span.MONTH: phrase("This month"),
    Span.ALL_TIME: phrase("All time"),
}
EMBLEMS = {Span.DAY: "⭐", Span.WEEK: "👑", Span.MONTH: "🏅"}
"""These emblems mark the winners of a day, a week and a month."""
LETTERS = {Span.DAY: "d", Span.WEEK: "", Span.MONTH: "m"}
"""These letters stand for a period's span in its `reference`."""


def is_current(period: Period, now: float) -> bool:
    """Tell whether a period is still going on, as all time always is."""
    return period.span is Span.ALL_TIME or (now < period.ends and period.state == "open")


def title(period: Period, now: float) -> Phrase:
    """Name a period as "This week" or the like while it is going on, and by its date afterwards."""
    return CURRENT_NAMES[period.span] if is_current(period, now) else dated(period)


def dated(period: Period) -> Phrase:
    """Name a period by its date, such as "January 2026" or "Week of 5 Jan 2026"."""
    if period.span is Span.MONTH:
        return capitalised(month(period.first_day))
    if period.span is Span.WEEK:
        return week_of(day(period.first_day))
    return day(period.first_day)


def week_of(date: Text) -> Phrase:
    return phrase("Week of {date}", date=date)


def reference(period: Period) -> str:
    """Return a code for a button or a suggestion, which means this same period on any later day."""
    return "all" if period.span is Span.ALL_TIME else f"@{LETTERS[period.span]}{period.starts}"
