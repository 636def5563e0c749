"""This module defines the options that several slash commands share."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from discord.app_commands import Choice, Range, locale_str

from bot import presets
from bot.chat.admin.messages import settings
from bot.chat.kit.origin import Venue
from bot.chat.personal.messages import preferences
from bot.engine.refusal import Refused
from bot.engine.rules import Rules
from bot.language import catalogues
from bot.language.phrases import ENGLISH, Text, marked, phrase, term, weekday
from bot.league import calendar

T = TypeVar("T")
TurnSeconds = Range[int, 10, 300]
HOUSE = {
    "pace": marked("One player after another, or everyone at once"),
    "turn_seconds": marked("Time for a move"),
    "nudge": marked("Mention a silent player halfway through their time"),
    "soft_17": marked("Whether the dealer hits a soft 17"),
    "surrender": marked("Allow giving up a hand for half the stake"),
    "insurance": marked("Offer insurance against an ace"),
    "charlie": marked("Five cards of 21 or less win at once"),
}
"""These describe the options that both a table and its server can set."""


def given(value: T, **options: Any) -> T:
    """Return a copy of a dataclass with the options that were filled in. An option that is None changes nothing."""
    filled_in = {name: option for name, option in options.items() if option is not None}
    return replace(value, **filled_in)  # type: ignore[type-var]


def choice(name: Text, value: str) -> Choice[str]:
    """Make a fixed choice for an option, which is registered with its command in every language."""
    return Choice(name=locale_str(ENGLISH.say(name), text=name), value=str(value))


def _rule_choices(rule_sets: Iterable[Rules]) -> list[Choice[str]]:
    return [choice(rules.called, rules.name) for rules in rule_sets]


ALL_RULES = _rule_choices(presets.presets().values())
RULES_WITH_BOARDS = _rule_choices(presets.played_for_counters())
CUP_RULES = _rule_choices(presets.played_in_cups())
DAYS = [choice(weekday(number), day) for number, day in enumerate(calendar.DAYS)]
DEALERS = [choice(term("who deals", "bot"), "bot"), choice(term("who deals", "rotate"), "rotate")]
PACES = [choice(term("pace", "turns"), "turns"), choice(term("pace", "together"), "together")]
PACE_BY_NUMBERS = choice(settings.PACES[None], "auto")
VOIDABLE_WEEKS = [choice(phrase("This week"), "this"), choice(phrase("Last week"), "last")]
LOOKS = [choice(name, look) for look, name in preferences.LOOKS.items()]
AS_THE_SERVER = choice(preferences.AS_THE_SERVER, "server")
LANGUAGES = [choice(name, code) for code, name in catalogues.NAMES.items()]
AS_THE_APP = choice(preferences.AS_THE_APP, "discord")


def check_nudge(nudge: bool | None, venue: Venue) -> None:
    """Refuse to turn nudges on where the bot is no member, and so cannot post them."""
    if nudge and not venue.has_bot:
        raise Refused(phrase("The bot can nudge only in a server that it is a member of. Leave out `nudge`."))
