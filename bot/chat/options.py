"""Options that several commands share."""

from collections.abc import Iterable

from discord.app_commands import Choice

from bot import presets
from bot.engine.rules import Rules
from bot.phrases import ENGLISH, Phrase, term


def choice(name: Phrase, value: str) -> Choice[str]:
    """Commands are registered in English."""
    return Choice(name=ENGLISH.say(name), value=value)


def _rule_choices(rule_sets: Iterable[Rules]) -> list[Choice[str]]:
    return [choice(rules.called, rules.name) for rules in rule_sets]


ALL_RULES = _rule_choices(presets.presets().values())
RULES_WITH_BOARDS = _rule_choices(presets.played_for_counters())
DEALERS = [choice(term("who deals", "bot"), "bot"), choice(term("who deals", "rotate"), "rotate")]
PACES = [choice(term("pace", "turns"), "turns"), choice(term("pace", "together"), "together")]
