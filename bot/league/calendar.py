"""When a server's days, weeks and months turn."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum, auto
from typing import NamedTuple
from zoneinfo import ZoneInfo

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
"""As the command's option takes them."""


class Span(StrEnum):
    """A kind of period. The first three are stored, and name the columns of a round."""

    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    ALL_TIME = auto()


TURNING = Span.DAY, Span.WEEK, Span.MONTH
_LENGTHS = {Span.DAY: 24 * 3600, Span.WEEK: 7 * 24 * 3600}


class Turns(NamedTuple):
    starts: int
    ends: int
    first_day: date


@dataclass(frozen=True, slots=True)
class Calendar:
    timezone: str = "UTC"
    day: int = 0
    hour: int = 0

    def local(self, instant: float) -> datetime:
        return datetime.fromtimestamp(instant, ZoneInfo(self.timezone))

    def around(self, span: Span, instant: float) -> Turns:
        """The last turn at or before an instant, and the first after it. A month is the days that begin in it."""
        today = self.local(instant).date()
        today = next(
            day for day in (today + timedelta(step) for step in (1, 0, -1, -2)) if self.start_of(day) <= instant
        )
        if span is Span.DAY:
            first, following = today, today + timedelta(1)
        elif span is Span.WEEK:
            first = today - timedelta((today.weekday() - self.day) % 7)
            following = first + timedelta(7)
        else:
            first, following = today.replace(day=1), month_after(today)
        return Turns(self.start_of(first), self.start_of(following), first)

    def new_end(self, span: Span, begun: Turns, earliest: float) -> int:
        """Return when a day or a week ends that began under another calendar. That is after `earliest`.

        It is the turn that is nearest to its usual end, so no run of changes can make it a stub. A turn that would
        begin another period with the same date is passed over.
        """
        usual_end = begun.starts + _LENGTHS[span]
        first = self.around(span, max(earliest, begun.starts)).ends
        while self.around(span, first).first_day <= begun.first_day:
            first = self.around(span, first).ends
        nearby = self.around(span, max(first, usual_end))
        return min(nearby.ends, nearby.starts, key=lambda turn: abs(turn - usual_end)) if first < usual_end else first

    def start_of(self, day: date) -> int:
        """An hour that a clock change skips falls at the end of the gap. One that it repeats counts the first time."""
        return int(datetime.combine(day, time(self.hour), ZoneInfo(self.timezone)).timestamp())


def month_after(day: date) -> date:
    return (day.replace(day=1) + timedelta(31)).replace(day=1)
