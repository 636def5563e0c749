"""These messages show a server's settings, with whatever keeps them from working."""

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
    """Each setting is named after the `/settings` command that changes it."""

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
    """A report holds all that the messages say about a server's settings."""

    settings: ServerSettings
    now: float
    week: Period
    venue: Venue
    language: str
    """This is the code of the language in use, whether or not an admin chose it."""
    channels: list[int]
    """These are the chosen channels that still exist."""
    removed: list[Removal]
    board: int | None = None
    """This is the channel of the standing board, if a board is up."""
    problems: Mapping[Setting, Sequence[Phrase]] = field(default_factory=dict)
    next_cup: int | None = None
    """This is the start of the first weekly cup that has not been called yet."""
    waiting_cup: tuple[int, float] | None = None
    """This is the channel and the start of a weekly cup that is waiting for entrants."""
    invite: str | None = None
    """This link adds the bot. It is given only for a server that lacks the bot."""


class ChooseRanked(Tap, tag="ranked"):
    pass


class ChooseChannels(Tap, tag="channels"):
    pass


def settings_message(report: Report) -> Message:
    """List every setting that applies here, each with its remarks and the command that changes it."""
    entries = [
        joined("\n", setting_line(report, setting), *remarks(report, setting), small(f"`/settings {setting}`"))
        for setting in _settings_that_apply(report)
    ]
    held = report.settings.held
    return panel(
        text(heading(phrase("Settings"))),
        row([SET_UP]) if report.venue.has_bot and not report.board else None,
        text(_held_week(held, report.week)) if held else None,
        *map(text, entries),
        *map(text, _removed(report)),
        text(report.invite and small(phrase("[Add the bot]({link}) for announcements and cups.", link=report.invite))),
    )


def _settings_that_apply(report: Report) -> list[Setting]:
    if report.venue.has_bot:
        return list(Setting)
    if report.invite:  # This is a server that lacks the bot.
        return [*_IN_A_CONVERSATION, Setting.CHANNELS]
    return list(_IN_A_CONVERSATION)


def setting_message(report: Report, setting: Setting, *, saved: bool) -> Message:
    """Show one setting with its remarks, ticked if it has just been `saved`."""
    return note(joined(" ", saved and "✅", setting_line(report, setting)), *remarks(report, setting))


def table_saved_message(old: ServerSettings, new: ServerSettings, venue: Venue, warning: Phrase | None) -> Message:
    """Name the parts of the usual game that have changed, or the whole game if none has."""
    pairs = zip(_game_parts(old, venue), _game_parts(new, venue), strict=True)
    changed = [words for (old_value, _), (new_value, words) in pairs if old_value != new_value]
    title = joined(" ", bool(changed) and "✅", strong(phrase("New tables")))
    game = dotted(*changed) if changed else _whole_game(new, venue)
    ranked = None
    if old.ranked_rules != new.ranked_rules:
        ranked = joined(": ", strong(term("heading", "Ranked")), _ranked(new))
    return note(dotted(joined(": ", title, game), ranked), warning)


def change_post(who: str, words: Message, before: ServerSettings, after: ServerSettings, week: Period) -> Message:
    """Tell a group who has changed its settings, and what the week under way keeps despite the change."""
    touches_the_week = after.chosen_ranking != before.chosen_ranking or after.chosen_calendar != before.chosen_calendar
    below = panel(text(_held_week(after.held, week))).parts if after.held and touches_the_week else ()
    return Message([text(phrase("⚙️ {name} changed the settings.", name=bold(who))), *words.parts, *below])


def _held_week(held: HeldWeek, week: Period) -> Phrase:
    """Say that the week under way keeps its calendar and its ranked game, and describe that game."""
    ranking = held.ranking
    rules = listed(presets.preset(name).called for name in ranking.rules)
    terms = dotted(wording.stakes(ranking.limits), rules, listed(wording.variants(ranking.variants)))
    return joined(
        "\n",
        phrase(
            "This week is under way, so it keeps its calendar and its ranked game until {when}:",
            when=when(week.ends, "f"),
        ),
        small(dotted(terms, _allowance(ranking.rounds_a_day))),
    )


def ranked_message(settings: ServerSettings) -> Message:
    """Show what is ranked, with a menu of the rule sets that can be."""
    choices = [
        (rules.called, rules.name, rules.name in settings.ranked_rules) for rules in presets.played_for_counters()
    ]
    return panel(
        text(heading(phrase("Ranked rules")), _ranked(settings), *_allowance_advice(settings)),
        choose_many(ChooseRanked(), choices),
        text(small(phrase("A change counts from now on. Fun 21 pays about 8% a round, so it rewards playing most."))),
    )


def channels_message(report: Report) -> Message:
    """Show where the bot may be seen, with a menu of channels."""
    elsewhere = phrase(
        "A thread follows its channel. Elsewhere every answer is private, "
        "and `/deal` gives people their own table. Choose none for everywhere."
    )
    return panel(
        text(heading(phrase("Channels")), _channels(report)),
        choose_channels(ChooseChannels(), report.channels, phrase("Everywhere")),
        text(small(elsewhere)),
    )


def setting_line(report: Report, setting: Setting) -> Phrase:
    """Give a setting's title and its value, in one line."""
    settings = report.settings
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
    return joined(": ", strong(title), value or term("a setting", "none"))


def remarks(report: Report, *settings: Setting) -> Iterator[Phrase]:
    """Yield what is said under each of these settings: its problems, any advice, and the cups to come."""
    for setting in settings:
        for problem in report.problems.get(setting, ()):
            yield wrapped("⚠️ ", problem)
        if setting is Setting.RANKED:
            yield from _allowance_advice(report.settings)
        if setting is Setting.CUP:
            yield from _coming_cups(report)


def _coming_cups(report: Report) -> Iterator[Phrase]:
    if report.waiting_cup:
        channel, starts = report.waiting_cup
        yield phrase(
            "The cup that is up in {channel} still starts at {time}. A moderator can cancel it with `/cup` there.",
            channel=f"<#{channel}>",
            time=when(starts, "t"),
        )
    if report.next_cup:
        yield next_cup(report.next_cup)


def _game_parts(settings: ServerSettings, venue: Venue) -> list[tuple[object, Text]]:
    """List each part of the usual game as its value and the words for that value."""
    parts: list[tuple[object, Text]] = [
        (settings.rules, presets.preset(settings.rules).called),
        (settings.variants, listed(wording.variants(settings.variants) or [phrase("no house rules")])),
        (settings.limits, wording.limits(settings.limits)),
        (settings.together, PACES[settings.together]),
        (settings.turn_seconds, plural("{count} second a move", "{count} seconds a move", settings.turn_seconds)),
    ]
    if venue.has_bot:
        parts.append((settings.nudge, phrase("nudges on") if settings.nudge else phrase("nudges off")))
    parts.append((settings.look, joined(" ", term("heading", "Look"), f"`{settings.look}`")))
    return parts


def _whole_game(settings: ServerSettings, venue: Venue) -> Phrase:
    """Describe every part of the usual game, leaving out the house rules if there are none."""
    return dotted(*(words for value, words in _game_parts(settings, venue) if value != Variants()))


def _ranked(settings: ServerSettings) -> Phrase:
    """Name the ranked rule sets and the daily limit."""
    rules = listed(presets.preset(name).called for name in settings.ranked_rules)
    return dotted(rules, _allowance(settings.rounds_a_day))


def _allowance(rounds: int) -> Phrase:
    limit = plural("{count} round a day for each player.", "{count} rounds a day for each player.", rounds)
    return limit if rounds else phrase("Any number of rounds a day.")


def _allowance_advice(settings: ServerSettings) -> Iterator[Phrase]:
    """Yield a warning if there is no daily limit, or if the limit is too low for anyone to win a week."""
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
    """Say when a week starts, what the time is in its zone, and when this week ends."""
    calendar = report.settings.chosen_calendar
    day = weekday(calendar.day)
    hour = time_of_day(time(calendar.hour))
    zone = escaped(zone_label(calendar.timezone))
    return joined(
        " ",
        phrase("Starts {day} {time} {zone}.", day=day, time=hour, zone=zone),
        phrase("It is {time} there now.", time=time_of_day(calendar.local(report.now).time())),
        phrase("This one ends {when}.", when=when(report.week.ends)),
    )


def _channels(report: Report) -> Phrase:
    """Say in which channels the bot may be seen."""
    if not report.settings.channels:
        return phrase("The bot may be seen everywhere.")
    if not report.channels:
        return phrase("⚠️ Every chosen channel is gone, so all play is private. Choose again with `/settings channels`.")
    mentions = [f"<#{channel}>" for channel in report.channels]
    return phrase("The bot may be seen in {channels}.", channels=listed(mentions, "standard"))


def _announcements(settings: ServerSettings) -> Phrase:
    where = f"<#{settings.announce}>" if settings.announce else _BUSIEST
    return dotted(where, settings.daily_post and phrase("yesterday's best at {time}", time=time_of_day(time(HOUR))))


def _weekly_cup(settings: ServerSettings) -> Phrase | None:
    """Give the weekly cup's time, channel and role, or None if there is no weekly cup."""
    cup = settings.weekly_cup
    if not cup:
        return None
    at = joined(" ", weekday(cup.day), time_of_day(cup.at), escaped(zone_label(settings.calendar.timezone)))
    return dotted(at, f"<#{cup.channel}>", cup.role and f"<@&{cup.role}>")


def _removed(report: Report) -> Iterator[Phrase]:
    """Yield a list of the people who are off the leaderboard, and another of those who are barred as well."""
    titles = {False: phrase("Off the leaderboard"), True: phrase("Off the leaderboard and the tables")}
    for barred, title in titles.items():
        people = [removal.name for removal in report.removed if removal.barred == barred]
        if people:
            yield joined("\n", joined(": ", strong(title), names(people, most=20)), small("`/settings readmit`"))
