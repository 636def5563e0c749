"""This message says what `Set up here` has done, and offers the next steps."""

from datetime import time
from enum import StrEnum, auto

from bot.chat.admin.messages.settings import Report, Setting, remarks, setting_line
from bot.chat.kit.layout import Button, Message, Part, choose_one, panel, row, text
from bot.chat.kit.markdown import small
from bot.chat.kit.taps import Tap
from bot.language.phrases import Phrase, joined, phrase, time_of_day, weekday
from bot.league.calendar import DAYS, Calendar
from bot.league.settings import WeeklyCup
from bot.league.zones import AROUND_THE_WORLD

_CUP_TIMES = range(11 * 60, 23 * 60 + 1, 30)
"""The times on offer for the weekly cup are in minutes after midnight. A menu holds no more than these."""


class Step(StrEnum):
    ZONE = auto()
    ROLE = auto()
    CUP = auto()
    CUP_TIME = auto()
    DAILY = auto()


class SetUpStep(Tap, tag="set-up-step"):
    """This tap takes one step of setting up, by a button or a menu."""

    step: Step


def set_up_message(report: Report, *, hidden: bool) -> Message:
    """Show the result of each step that has been taken, and offer the others.

    `hidden` adds a warning that not everyone can see the channel.
    """
    offers = _offers(report)
    done = [joined(" ", "✅", setting_line(report, setting)) for setting, offer in offers.items() if not offer]
    steps_left = [offer for offer in offers.values() if offer]
    cup = report.settings.weekly_cup
    if cup and cup.at == WeeklyCup.USUAL_TIME:
        steps_left.insert(0, _cup_time_menu())
    board_is_up = phrase("✅ The leaderboard is up in {channel}, and results go there.", channel=f"<#{report.board}>")
    return panel(
        text(
            report.board and board_is_up,
            hidden and phrase("⚠️ Not everyone can see this channel."),
            *done,
            *remarks(report, *report.problems),
        ),
        text(phrase("If you like:")) if steps_left else None,
        *steps_left,
        text(small(phrase("`/settings show` has the rest."))),
    )


def _offers(report: Report) -> dict[Setting, Part | None]:
    """Map each setting that has a step to its menu or button, or to None if the step has been taken."""
    settings = report.settings
    has_a_zone = settings.calendar.timezone != Calendar().timezone
    zones = [(_zone_label(zone, report.now), zone) for zone in AROUND_THE_WORLD]
    days = [(weekday(day), str(day)) for day in range(len(DAYS))]
    zone_menu = choose_one(SetUpStep(Step.ZONE), zones, phrase("Your time zone"))
    cup_menu = choose_one(SetUpStep(Step.CUP), days, phrase("A cup every week"))
    role_button = row([Button(phrase("Make a champion's role"), SetUpStep(Step.ROLE))])
    daily_button = row([Button(phrase("Post each day's result"), SetUpStep(Step.DAILY))])
    return {
        Setting.WEEK: None if has_a_zone else zone_menu,
        Setting.CUP: None if settings.weekly_cup else cup_menu,
        Setting.CHAMPION: None if settings.champion_role else role_button,
        Setting.ANNOUNCE: None if settings.daily_post else daily_button,
    }


def _cup_time_menu() -> Part:
    times = [(time_of_day(time(*divmod(minutes, 60))), str(minutes)) for minutes in _CUP_TIMES]
    return choose_one(SetUpStep(Step.CUP_TIME), times, phrase("Another time for the cup"))


def _zone_label(zone: str, now: float) -> Phrase:
    """Label a time zone with the time there and its city, such as "09:00 · New York"."""
    city = zone.rpartition("/")[2].replace("_", " ")
    return joined(" · ", time_of_day(Calendar(zone).local(now).time()), city)
