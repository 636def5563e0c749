"""What `Set up here` has done, and the steps that it offers next."""

from datetime import time
from enum import StrEnum, auto

from bot.chat.admin.messages.settings import Report, Setting, line, warnings
from bot.chat.kit.layout import Button, Message, choose_one, panel, row, text
from bot.chat.kit.markdown import small
from bot.chat.kit.taps import Tap
from bot.language.phrases import Phrase, joined, phrase, time_of_day, weekday
from bot.league.calendar import DAYS, Calendar
from bot.league.settings import WeeklyCup
from bot.league.zones import AROUND_THE_WORLD

_CUP_TIMES = range(11 * 60, 23 * 60 + 1, 30)
"""These are minutes after midnight, and as many as a menu holds."""


class Step(StrEnum):
    ZONE = auto()
    ROLE = auto()
    CUP = auto()
    CUP_TIME = auto()
    DAILY = auto()


class SetUpStep(Tap, tag="set-up-step"):
    step: Step


def set_up_message(report: Report, *, hidden: bool) -> Message:
    """A step that has been taken gives way to its result. `hidden` is of a channel that not everyone can see."""
    settings = report.settings
    zones = [(_zone_now(zone, report.now), zone) for zone in AROUND_THE_WORLD]
    days = [(weekday(day), str(day)) for day in range(len(DAYS))]
    times = [(time_of_day(time(*divmod(minutes, 60))), str(minutes)) for minutes in _CUP_TIMES]
    has_the_usual_time = settings.weekly_cup is not None and settings.weekly_cup.at == WeeklyCup.USUAL_TIME
    steps = {
        Setting.WEEK: settings.calendar.timezone == Calendar().timezone
        and choose_one(SetUpStep(Step.ZONE), zones, phrase("Your time zone")),
        Setting.CUP: not settings.weekly_cup and choose_one(SetUpStep(Step.CUP), days, phrase("A cup every week")),
        Setting.CHAMPION: not settings.champion_role
        and row([Button(phrase("Make a champion's role"), SetUpStep(Step.ROLE))]),
        Setting.ANNOUNCE: not settings.daily_post
        and row([Button(phrase("Post each day's result"), SetUpStep(Step.DAILY))]),
    }
    done = [joined(" ", "✅", line(report, setting)) for setting, offer in steps.items() if not offer]
    here = phrase("✅ The leaderboard is up in {channel}, and results go there.", channel=f"<#{report.board}>")
    return panel(
        text(
            report.board and here,
            hidden and phrase("⚠️ Not everyone can see this channel."),
            *done,
            *warnings(report, *report.problems),
        ),
        text((any(steps.values()) or has_the_usual_time) and phrase("If you like:")),
        choose_one(SetUpStep(Step.CUP_TIME), times, phrase("Another time for the cup")) if has_the_usual_time else None,
        *(offer for offer in steps.values() if offer),
        text(small(phrase("`/settings show` has the rest."))),
    )


def _zone_now(zone: str, now: float) -> Phrase:
    city = zone.rpartition("/")[2].replace("_", " ")
    return joined(" · ", time_of_day(Calendar(zone).local(now).time()), city)
