"""What a period is called, by people and in a button's id."""

from bot.language.phrases import Phrase, Text, capitalised, day, month, phrase
from bot.league.calendar import Span
from bot.store.league.periods import Period

PRESENT = {
    Span.DAY: phrase("Today"),
    Span.WEEK: phrase("This week"),
    Span.MONTH: phrase("This month"),
    Span.ALL_TIME: phrase("All time"),
}
EMBLEMS = {Span.DAY: "⭐", Span.WEEK: "👑", Span.MONTH: "🏅"}
"""Of their winners."""
LETTERS = {Span.DAY: "d", Span.WEEK: "", Span.MONTH: "m"}


def is_present(period: Period, now: float) -> bool:
    return period.span is Span.ALL_TIME or (now < period.ends and period.state == "open")


def title(period: Period, now: float) -> Phrase:
    return PRESENT[period.span] if is_present(period, now) else dated(period)


def dated(period: Period) -> Phrase:
    if period.span is Span.MONTH:
        return capitalised(month(period.first_day))
    return week_of(day(period.first_day)) if period.span is Span.WEEK else day(period.first_day)


def week_of(date: Text) -> Phrase:
    return phrase("Week of {date}", date=date)


def reference(period: Period) -> str:
    """Words that mean this same period on any later day."""
    return "all" if period.span is Span.ALL_TIME else f"@{LETTERS[period.span]}{period.starts}"
