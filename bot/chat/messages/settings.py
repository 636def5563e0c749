"""A server's settings, with whatever stands in their way."""

from dataclasses import dataclass

from bot import presets
from bot.chat.kit.layout import Message, choose_channels, choose_many, divider, panel, text
from bot.chat.kit.markdown import escaped, heading, names, small, strong, when
from bot.chat.kit.taps import Tap
from bot.league.settings import ServerSettings
from bot.phrases import Phrase, Text, hour, listed, phrase, term, weekday, wrapped
from bot.store.weeks import Week


@dataclass(frozen=True, slots=True)
class Report:
    settings: ServerSettings
    week: Week
    channels: list[int]
    """Those of the chosen channels that still exist."""
    removed: list[str]
    announcing_problems: list[Phrase]
    role_problems: list[Phrase]


class ChooseRanked(Tap, tag="ranked"):
    pass


class ChooseChannels(Tap, tag="channels"):
    pass


def settings_message(report: Report, remark: Text | None = None) -> Message:
    settings, limits, calendar = report.settings, report.settings.limits, report.settings.calendar
    return panel(
        text(remark or heading(phrase("Settings"))),
        divider() if remark else None,
        text(
            strong(phrase("Week")),
            phrase(
                "Starts {day} {time} {zone}.",
                day=weekday(calendar.day),
                time=hour(calendar.hour),
                zone=escaped(calendar.timezone),
            ),
            phrase("This one ends {when}.", when=when(report.week.ends, "f")),
        ),
        text(
            strong(phrase("Announcements")),
            phrase("In {channel}.", channel=f"<#{settings.announce}>")
            if settings.announce
            else phrase("In the public channel with the most play."),
            *_warnings(report.announcing_problems),
        ),
        text(
            strong(phrase("Champion role")),
            f"<@&{settings.champion_role}>" if settings.champion_role else term("champion role", "None."),
            *_warnings(report.role_problems),
        ),
        text(
            strong(phrase("New tables")),
            phrase(
                "{rules}, a pile of {pile}, stakes {least} to {most}.",
                rules=presets.preset(settings.rules).called,
                pile=limits.pile,
                least=limits.min_stake,
                most=limits.max_stake,
            ),
        ),
        text(strong(phrase("Channels")), _channels(report)),
        text(strong(term("heading", "Ranked")), wrapped("", _ranked(settings), ".")),
        text(strong(phrase("Off the boards")), names(report.removed, most=20)) if report.removed else None,
    )


def ranked_message(settings: ServerSettings) -> Message:
    choices = [(rules.called, rules.name, settings.ranks(rules)) for rules in presets.played_for_counters()]
    return panel(
        text(heading(phrase("Ranked rules")), phrase("The main board counts **{rules}**.", rules=_ranked(settings))),
        choose_many(ChooseRanked(), choices),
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


def _warnings(problems: list[Phrase]) -> list[Phrase]:
    return [wrapped("⚠️ ", problem) for problem in problems]
