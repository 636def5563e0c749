"""Completing an option as it is typed."""

from collections.abc import Mapping

from discord.app_commands import Choice

from bot.chat.kit.layout import MOST_CHOICES
from bot.language.phrases import Language, Text


def suggestions(named: Mapping[str, Text], typed: str, language: Language) -> list[Choice[str]]:
    """Those that hold what has been typed so far."""
    choices = [Choice(name=language.say(name), value=value) for value, name in named.items()]
    return [one for one in choices if typed.strip().casefold() in one.name.casefold()][:MOST_CHOICES]
