"""When a server's weeks and days turn."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
"""As the command's option takes them."""


@dataclass(frozen=True, slots=True)
class Calendar:
    timezone: str = "UTC"
    day: int = 0
    hour: int = 0

    def local(self, instant: float) -> datetime:
        return datetime.fromtimestamp(instant, ZoneInfo(self.timezone))

    def week_around(self, instant: float) -> tuple[int, int]:
        """The last turn at or before an instant, and the first after it.

        An hour that a clock change skips falls at the end of the gap, and one that it repeats counts the first time.
        """
        today = self.local(instant).date()
        return self._turns_around(instant, today - timedelta((today.weekday() - self.day) % 7), timedelta(weeks=1))

    def day_around(self, instant: float) -> tuple[int, int]:
        """Likewise for days, which turn at the week's hour."""
        return self._turns_around(instant, self.local(instant).date(), timedelta(days=1))

    def _turns_around(self, instant: float, near: date, period: timedelta) -> tuple[int, int]:
        at = time(self.hour, tzinfo=ZoneInfo(self.timezone))
        turns = [int(datetime.combine(near + period * step, at).timestamp()) for step in (-1, 0, 1, 2)]
        return max(turn for turn in turns if turn <= instant), min(turn for turn in turns if turn > instant)
