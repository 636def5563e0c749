"""This module works out when a server's days, weeks and months turn. A turn is the instant when a period begins."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
"""The days of the week are spelt here as the command's option takes them."""


class Span(StrEnum):
    """A span is a kind of period. The first three spans are stored, and name the columns of a round."""

    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    ALL_TIME = auto()


TURNING = Span.DAY, Span.WEEK, Span.MONTH
_LENGTHS = {Span.DAY: 24 * 3600, Span.WEEK: 7 * 24 * 3600}


class Turns(NamedTuple):
    """Turns are the instants at which a period starts and ends, with the local date on which it starts."""

    starts: int
    ends: int
    first_day: date


@dataclass(frozen=True, slots=True)
class Calendar:
    """A calendar turns each day at `hour` in its time zone, and each week on `day`, where Monday is 0."""

    timezone: str = "UTC"
    day: int = 0
    hour: int = 0

    def local(self, instant: float) -> datetime:
        return datetime.fromtimestamp(instant, ZoneInfo(self.timezone))

    def around(self, span: Span, instant: float) -> Turns:
        """Return the last turn at or before an instant, and the first after. A month is the days that begin in it."""
        today = self._day_of(instant)
        if span is Span.DAY:
            first = today
            following = today + timedelta(1)
        elif span is Span.WEEK:
            first = today - timedelta((today.weekday() - self.day) % 7)
            following = first + timedelta(7)
        else:
            first = today.replace(day=1)
            following = month_after(today)
        return Turns(self.start_of(first), self.start_of(following), first)

    def new_end(self, span: Span, begun: Turns, earliest: float) -> int:
        """Return when a day or a week ends that began under another calendar. The end is after `earliest`.

        The end is the turn nearest to the period's usual end, so no run of changes can make the period very short. A
        turn that would begin another period with the same date is passed over.
        """
        usual_end = begun.starts + _LENGTHS[span]
        first = self.around(span, max(earliest, begun.starts)).ends
        while self.around(span, first).first_day <= begun.first_day:
            first = self.around(span, first).ends
        if first >= usual_end:
            return first
        nearby = self.around(span, usual_end)
        return min(nearby.ends, nearby.starts, key=lambda turn: abs(turn - usual_end))

    def start_of(self, day: date) -> int:
        """Return the instant at which a day begins.

        An hour that a clock change skips falls at the end of the gap. An hour that is repeated counts the first time.
        """
        return int(datetime.combine(day, time(self.hour), ZoneInfo(self.timezone)).timestamp())

    def _day_of(self, instant: float) -> date:
        """Return the last day to have begun by an instant, which need not be the date on the local clock."""
        local_date = self.local(instant).date()
        latest_first = (local_date + timedelta(step) for step in (1, 0, -1, -2))
        return next(day for day in latest_first if self.start_of(day) <= instant)


def month_after(day: date) -> date:
    """Return the first day of the next month."""
    return (day.replace(day=1) + timedelta(31)).replace(day=1)
