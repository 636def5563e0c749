"""What a period is called, by people and in a button's id."""

from bot.language.phrases import Phrase, Text, day, phrase
from bot.league.calendar import Calendar
from bot.store.league.weeks import Week


def title(week: Week | None, calendar: Calendar, now: float) -> Phrase:
    if week is None:
        return phrase("All time")
    return phrase("This week") if now < week.ends and week.state == "open" else dated(week, calendar)


def dated(week: Week, calendar: Calendar) -> Phrase:
    return week_of(day(calendar.local(week.starts)))


def week_of(date: Text) -> Phrase:
    return phrase("Week of {date}", date=date)


def reference(week: Week | None) -> str:
    """Words that mean this same period on any later day."""
    return f"@{week.starts}" if week else "all"
