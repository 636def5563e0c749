"""A server's settings, with whatever stands in their way."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from datetime import time

from bot import presets
from bot.chat.kit.layout import Message, choose_channels, choose_many, divider, panel, text
from bot.chat.kit.markdown import dotted, escaped, heading, names, small, strong, when
from bot.chat.kit.origin import Venue
from bot.chat.kit.taps import Tap
from bot.chat.league.messages.board import what_it_takes
from bot.chat.league.messages.standing_board import next_cup
from bot.language.catalogues import NAMES
from bot.language.phrases import Phrase, Text, joined, listed, phrase, plural, term, time_of_day, weekday, wrapped
from bot.league.calendar import DAYS
from bot.league.champion import WEEKS_ROUNDS
from bot.league.settings import USUAL_ALLOWANCE, ServerSettings
from bot.league.zones import zone_label
from bot.store.league.periods import Period
from bot.store.people.players import Removal
from bot.words import table as wording

PACES = {
    True: phrase("all play at once"),
    False: phrase("in turns"),
    None: phrase("in turns, or at once from four players"),
}


@dataclass(frozen=True, slots=True)
class Report:
    settings: ServerSettings
    now: float
    week: Period
    venue: Venue
    channels: list[int]
    """Those of the chosen channels that still exist."""
    removed: list[Removal]
    board: int | None = None
    problems: Sequence[Phrase] = ()
    invite: str | None = None
    """The link that adds the bot, for a server that lacks it."""


class ChooseRanked(Tap, tag="ranked"):
    pass


class ChooseChannels(Tap, tag="channels"):
    pass


def settings_message(report: Report, remark: Text | None = None) -> Message:
    settings = report.settings
    hidden = [one.name for one in report.removed if not one.barred]
    barred = [one.name for one in report.removed if one.barred]
    briefly: list[tuple[Phrase, Text | None]] = [
        (term("heading", "Look"), f"`{settings.look}`"),
        (term("heading", "Language"), NAMES.get(settings.language or settings.community_language or "", NAMES["en"])),
        (phrase("Channels"), (report.venue.has_bot or report.invite) and _where_seen(report)),
        *(_posts(report) if report.venue.has_bot else ()),
        (phrase("Off the boards"), names(hidden, most=20) if hidden else None),
        (phrase("Off the boards and the tables"), names(barred, most=20) if barred else None),
    ]
    return panel(
        text(remark or heading(phrase("Settings"))),
        divider() if remark else None,
        text(*(wrapped("⚠️ ", problem) for problem in report.problems)),
        text(strong(phrase("New tables")), *_tables(settings)),
        text(strong(term("heading", "Ranked")), wrapped("", _ranked(settings), "."), *_allowance(settings)),
        text(strong(phrase("Week")), *_week(report)),
        text(*(joined(": ", strong(title), value) for title, value in briefly if value)),
        text(report.invite and small(phrase("[Add the bot]({link}) for announcements and cups.", link=report.invite))),
    )


def weekly_cup_line(settings: ServerSettings, now: float) -> Phrase:
    if not (starts := settings.next_cup(now)):
        return phrase("There is no weekly cup. Give `/settings cup` a day or an hour to hold one.")
    chosen = joined(": ", strong(phrase("Weekly cup")), _weekly_cup(settings))
    return joined("\n", chosen, small(next_cup(starts)))


def ranked_message(settings: ServerSettings) -> Message:
    choices = [
        (rules.called, rules.name, rules.name in settings.ranked_rules) for rules in presets.played_for_counters()
    ]
    return panel(
        text(heading(phrase("Ranked rules")), phrase("The main board counts **{rules}**.", rules=_ranked(settings))),
        choose_many(ChooseRanked(), choices),
        text(*_allowance(settings)),
        text(small(phrase("A change counts from now on. Fun 21 pays about 8% a round, so it rewards playing most."))),
    )


def channels_message(report: Report) -> Message:
    return panel(
        text(heading(phrase("Channels")), _channels(report)),
        choose_channels(ChooseChannels(), report.channels, phrase("Everywhere")),
        text(
            small(
                phrase(
                    "A thread follows its channel. Elsewhere every answer is private, "
                    "and `/deal` gives people their own table. Choose none for everywhere."
                )
            )
        ),
    )


def _where_seen(report: Report) -> Phrase:
    return _channels(report) if report.settings.channels else phrase("everywhere")


def _posts(report: Report) -> list[tuple[Phrase, Text]]:
    settings, none = report.settings, term("a setting", "none")
    return [
        (phrase("Announcements"), f"<#{settings.announce}>" if settings.announce else phrase("where most play")),
        (phrase("Standing board"), f"<#{report.board}>" if report.board else none),
        (phrase("Champion role"), f"<@&{settings.champion_role}>" if settings.champion_role else none),
        (phrase("Weekly cup"), _weekly_cup(settings) or none),
    ]


def _weekly_cup(settings: ServerSettings) -> Phrase | None:
    if not (cup := settings.weekly_cup):
        return None
    at = joined(" ", weekday(cup.day), time_of_day(time(cup.hour)), escaped(zone_label(settings.calendar.timezone)))
    return dotted(at, f"<#{cup.channel}>", cup.role and f"<@&{cup.role}>")


def _tables(settings: ServerSettings) -> Iterator[Phrase]:
    rules, (pile, least, most) = presets.preset(settings.rules).called, astuple(settings.limits)
    yield phrase("{rules}, a pile of {pile}, stakes {least} to {most}.", rules=rules, pile=pile, least=least, most=most)
    if variants := wording.variants(settings.variants):
        yield phrase("House rules: {rules}", rules=listed(variants))
    yield small(
        dotted(
            PACES[settings.together],
            plural("{count} second", "{count} seconds", settings.turn_seconds),
            phrase("nudges on") if settings.nudge else phrase("nudges off"),
        )
    )


def _allowance(settings: ServerSettings) -> Iterator[Phrase]:
    if settings.rounds_a_day:
        yield plural(
            "{count} round a day for each player.", "{count} rounds a day for each player.", settings.rounds_a_day
        )
        if settings.rounds_a_day * len(DAYS) < WEEKS_ROUNDS:
            yield joined(" ", phrase("⚠️ Nobody can win a week with so few."), what_it_takes())
    else:
        yield phrase("Any number of rounds a day.")
        yield small(
            phrase(
                "That favours whoever plays most. `/settings ranked rounds_a_day:{number}` is fairer.",
                number=USUAL_ALLOWANCE,
            )
        )


def _week(report: Report) -> Iterator[Phrase]:
    calendar = report.settings.calendar
    yield phrase(
        "Starts {day} {time} {zone}.",
        day=weekday(calendar.day),
        time=time_of_day(time(calendar.hour)),
        zone=escaped(zone_label(calendar.timezone)),
    )
    yield small(phrase("It is {time} there now.", time=time_of_day(calendar.local(report.now).time())))
    yield phrase("This one ends {when}.", when=when(report.week.ends, "f"))


def _channels(report: Report) -> Phrase:
    if not report.settings.channels:
        return phrase("The bot may be seen everywhere.")
    if not report.channels:
        return phrase("⚠️ Every chosen channel is gone, so all play is private. Choose again with `/settings channels`.")
    return phrase(
        "The bot may be seen in {channels}.", channels=listed((f"<#{one}>" for one in report.channels), "standard")
    )


def _ranked(settings: ServerSettings) -> Phrase:
    return listed(presets.preset(rules).called for rules in settings.ranked_rules)
