"""A server's settings, with whatever stands in their way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import time
from enum import StrEnum, auto

from bot import presets
from bot.chat.kit.layout import Message, choose_channels, choose_many, note, panel, row, text
from bot.chat.kit.markdown import bold, dotted, escaped, heading, names, small, strong, when
from bot.chat.kit.origin import Venue
from bot.chat.kit.taps import Tap
from bot.chat.league.messages.board import what_it_takes
from bot.chat.league.messages.hello import SET_UP
from bot.chat.league.messages.standing_board import next_cup
from bot.engine.rules import Variants
from bot.language.catalogues import NAMES
from bot.language.phrases import Phrase, Text, joined, listed, phrase, plural, term, time_of_day, weekday, wrapped
from bot.league.calendar import DAYS
from bot.league.champion import WEEKS_ROUNDS
from bot.league.settings import USUAL_ALLOWANCE, HeldWeek, ServerSettings
from bot.league.zones import zone_label
from bot.store.league.daily_posts import HOUR
from bot.store.league.periods import Period
from bot.store.people.players import Removal
from bot.words import table as wording

PACES = {
    True: phrase("all play at once"),
    False: phrase("in turns"),
    None: phrase("in turns, or at once from four players"),
}


class Setting(StrEnum):
    """Each is named after the command that changes it."""

    TABLE = auto()
    RANKED = auto()
    WEEK = auto()
    LANGUAGE = auto()
    CHANNELS = auto()
    BOARD = auto()
    ANNOUNCE = auto()
    CHAMPION = auto()
    CUP = auto()


_IN_A_CONVERSATION = Setting.TABLE, Setting.RANKED, Setting.WEEK, Setting.LANGUAGE
_BUSIEST = phrase("the busiest channel")


@dataclass(frozen=True, slots=True)
class Report:
    settings: ServerSettings
    now: float
    week: Period
    venue: Venue
    language: str
    """The code of the one in use, chosen or not."""
    channels: list[int]
    """Those of the chosen channels that still exist."""
    removed: list[Removal]
    board: int | None = None
    problems: Mapping[Setting, Sequence[Phrase]] = field(default_factory=dict)
    next_cup: int | None = None
    """This is when the next weekly cup starts that has not been called yet."""
    cup_up: tuple[int, float] | None = None
    """This is the channel and the start of a weekly cup that is waiting for entrants."""
    invite: str | None = None
    """The link that adds the bot, for a server that lacks it."""


class ChooseRanked(Tap, tag="ranked"):
    pass


class ChooseChannels(Tap, tag="channels"):
    pass


def settings_message(report: Report) -> Message:
    shown = Setting if report.venue.has_bot else [*_IN_A_CONVERSATION, *[Setting.CHANNELS] * bool(report.invite)]
    entries = [joined("\n", line(report, one), *warnings(report, one), small(f"`/settings {one}`")) for one in shown]
    return panel(
        text(heading(phrase("Settings"))),
        row([SET_UP]) if report.venue.has_bot and not report.board else None,
        text(_held_week(held, report.week) if (held := report.settings.held) else None),
        *map(text, [*entries, *_removed(report)]),
        text(report.invite and small(phrase("[Add the bot]({link}) for announcements and cups.", link=report.invite))),
    )


def setting_message(report: Report, setting: Setting, *, saved: bool) -> Message:
    return note(joined(" ", saved and "✅", line(report, setting)), *warnings(report, setting))


def table_saved_message(old: ServerSettings, new: ServerSettings, venue: Venue, warning: Phrase | None) -> Message:
    """Just what has changed."""
    parts = zip(_game(old, venue), _game(new, venue), strict=True)
    changed = [words for (was, _), (now, words) in parts if was != now]
    title = joined(" ", bool(changed) and "✅", strong(phrase("New tables")))
    ranked = old.ranked_rules != new.ranked_rules and joined(": ", strong(term("heading", "Ranked")), _ranked(new))
    return note(dotted(joined(": ", title, dotted(*changed) if changed else _whole_game(new, venue)), ranked), warning)


def change_post(who: str, words: Message, before: ServerSettings, after: ServerSettings, week: Period) -> Message:
    """Tell a group who has changed its settings, and what that leaves as it was."""
    touches_the_week = after.chosen_ranking != before.chosen_ranking or after.chosen_calendar != before.chosen_calendar
    below = panel(text(_held_week(after.held, week))).parts if after.held and touches_the_week else ()
    return Message([text(phrase("⚙️ {name} changed the settings.", name=bold(who))), *words.parts, *below])


def _held_week(held: HeldWeek, week: Period) -> Phrase:
    ranking = held.ranking
    rules = listed(presets.preset(name).called for name in ranking.rules)
    terms = dotted(wording.stakes(ranking.limits), rules, listed(wording.variants(ranking.variants)))
    return joined(
        "\n",
        phrase(
            "This week is under way, so it keeps its calendar and its ranked game until {when}:",
            when=when(week.ends, "f"),
        ),
        small(dotted(terms, _daily_limit(ranking.rounds_a_day))),
    )


def ranked_message(settings: ServerSettings) -> Message:
    choices = [
        (rules.called, rules.name, rules.name in settings.ranked_rules) for rules in presets.played_for_counters()
    ]
    return panel(
        text(heading(phrase("Ranked rules")), _ranked(settings), *_of_the_allowance(settings)),
        choose_many(ChooseRanked(), choices),
        text(small(phrase("A change counts from now on. Fun 21 pays about 8% a round, so it rewards playing most."))),
    )


def channels_message(report: Report) -> Message:
    elsewhere = phrase(
        "A thread follows its channel. Elsewhere every answer is private, "
        "and `/deal` gives people their own table. Choose none for everywhere."
    )
    return panel(
        text(heading(phrase("Channels")), _channels(report)),
        choose_channels(ChooseChannels(), report.channels, phrase("Everywhere")),
        text(small(elsewhere)),
    )


def line(report: Report, setting: Setting) -> Phrase:
    settings, none = report.settings, term("a setting", "none")
    lines: dict[Setting, tuple[Phrase, Text | None]] = {
        Setting.TABLE: (phrase("New tables"), _whole_game(settings, report.venue)),
        Setting.RANKED: (term("heading", "Ranked"), _ranked(settings)),
        Setting.WEEK: (phrase("Week"), _week(report)),
        Setting.LANGUAGE: (term("heading", "Language"), NAMES[report.language]),
        Setting.CHANNELS: (phrase("Channels"), _channels(report) if settings.channels else phrase("everywhere")),
        Setting.BOARD: (phrase("Leaderboard's channel"), report.board and f"<#{report.board}>"),
        Setting.ANNOUNCE: (phrase("Announcements"), _announcements(settings)),
        Setting.CHAMPION: (phrase("Champion role"), settings.champion_role and f"<@&{settings.champion_role}>"),
        Setting.CUP: (phrase("Weekly cup"), _weekly_cup(settings)),
    }
    title, value = lines[setting]
    return joined(": ", strong(title), value or none)


def warnings(report: Report, *settings: Setting) -> Iterator[Phrase]:
    for setting in settings:
        yield from (wrapped("⚠️ ", problem) for problem in report.problems.get(setting, ()))
        if setting is Setting.RANKED:
            yield from _of_the_allowance(report.settings)
        if setting is Setting.CUP:
            yield from _coming_cups(report)


def _coming_cups(report: Report) -> Iterator[Phrase]:
    if report.cup_up:
        channel, starts = report.cup_up
        yield phrase(
            "The cup that is up in {channel} still starts at {time}. A moderator can cancel it with `/cup` there.",
            channel=f"<#{channel}>",
            time=when(starts, "t"),
        )
    if report.next_cup:
        yield next_cup(report.next_cup)


def _game(settings: ServerSettings, venue: Venue) -> list[tuple[object, Text]]:
    """Each part's value, and its words."""
    nudges = phrase("nudges on") if settings.nudge else phrase("nudges off")
    return [
        (settings.rules, presets.preset(settings.rules).called),
        (settings.variants, listed(wording.variants(settings.variants) or [phrase("no house rules")])),
        (settings.limits, wording.limits(settings.limits)),
        (settings.together, PACES[settings.together]),
        (settings.turn_seconds, plural("{count} second a move", "{count} seconds a move", settings.turn_seconds)),
        *[(settings.nudge, nudges)] * venue.has_bot,
        (settings.look, joined(" ", term("heading", "Look"), f"`{settings.look}`")),
    ]


def _whole_game(settings: ServerSettings, venue: Venue) -> Phrase:
    return dotted(*(words for value, words in _game(settings, venue) if value != Variants()))


def _ranked(settings: ServerSettings) -> Phrase:
    rules = listed(presets.preset(name).called for name in settings.ranked_rules)
    return dotted(rules, _daily_limit(settings.rounds_a_day))


def _daily_limit(rounds: int) -> Phrase:
    limit = plural("{count} round a day for each player.", "{count} rounds a day for each player.", rounds)
    return limit if rounds else phrase("Any number of rounds a day.")


def _of_the_allowance(settings: ServerSettings) -> Iterator[Phrase]:
    if not settings.rounds_a_day:
        yield small(
            phrase(
                "That favours whoever plays most. `/settings ranked rounds_a_day:{number}` is fairer.",
                number=USUAL_ALLOWANCE,
            )
        )
    elif settings.rounds_a_day * len(DAYS) < WEEKS_ROUNDS:
        yield joined(" ", phrase("⚠️ Nobody can win a week with so few rounds."), what_it_takes())


def _week(report: Report) -> Phrase:
    calendar = report.settings.chosen_calendar
    day, hour, zone = weekday(calendar.day), time_of_day(time(calendar.hour)), escaped(zone_label(calendar.timezone))
    return joined(
        " ",
        phrase("Starts {day} {time} {zone}.", day=day, time=hour, zone=zone),
        phrase("It is {time} there now.", time=time_of_day(calendar.local(report.now).time())),
        phrase("This one ends {when}.", when=when(report.week.ends)),
    )


def _channels(report: Report) -> Phrase:
    if not report.settings.channels:
        return phrase("The bot may be seen everywhere.")
    if not report.channels:
        return phrase("⚠️ Every chosen channel is gone, so all play is private. Choose again with `/settings channels`.")
    return phrase(
        "The bot may be seen in {channels}.", channels=listed((f"<#{one}>" for one in report.channels), "standard")
    )


def _announcements(settings: ServerSettings) -> Phrase:
    where = f"<#{settings.announce}>" if settings.announce else _BUSIEST
    return dotted(where, settings.daily_post and phrase("yesterday's best at {time}", time=time_of_day(time(HOUR))))


def _weekly_cup(settings: ServerSettings) -> Phrase | None:
    if not (cup := settings.weekly_cup):
        return None
    at = joined(" ", weekday(cup.day), time_of_day(cup.at), escaped(zone_label(settings.calendar.timezone)))
    return dotted(at, f"<#{cup.channel}>", cup.role and f"<@&{cup.role}>")


def _removed(report: Report) -> Iterator[Phrase]:
    titles = {False: phrase("Off the leaderboard"), True: phrase("Off the leaderboard and the tables")}
    for barred, title in titles.items():
        if people := [one.name for one in report.removed if one.barred == barred]:
            yield joined("\n", joined(": ", strong(title), names(people, most=20)), small("`/settings readmit`"))
