"""When a server's weeks and days turn."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.engine.refusal import Refused, quoted
from bot.phrases import either, phrase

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


def find_zone(typed: str) -> str:
    """The zone that someone means by its name or by its city alone, in any letter case."""
    wanted = _folded(typed)
    exact = [zone for zone in _zones() if _folded(zone) == wanted]
    found = exact or [zone for zone in _zones() if _folded(zone).endswith(f"/{wanted}")]
    if len(found) != 1:
        examples = either((found or suggest_zones(typed))[:2] or ["Europe/London"])
        why = phrase(
            "{typed} is not the name of one time zone. Pick from the list, such as {examples}.",
            typed=quoted(typed),
            examples=examples,
        )
        raise Refused(why)
    return found[0]


def suggest_zones(typed: str) -> list[str]:
    """Zones whose name holds this text, first those whose city begins with it."""
    wanted = _folded(typed)
    found = [zone for zone in _zones() if wanted in _folded(zone)]
    return sorted(found, key=lambda zone: (zone != "UTC", not _folded(zone).rpartition("/")[2].startswith(wanted)))


@cache
def _zones() -> list[str]:
    """tzdata's list, since the system's own may hold names that another machine lacks."""
    return sorted((files("tzdata") / "zones").read_text(encoding="utf-8").split())


def _folded(name: str) -> str:
    return "_".join(name.lower().split())
