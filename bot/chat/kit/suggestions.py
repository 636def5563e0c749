"""This module completes a command's option as it is typed."""

from collections.abc import Mapping

from discord.app_commands import Choice

from bot.chat.kit.layout import MOST_CHOICES
from bot.language.phrases import Language, Text


def suggestions(named: Mapping[str, Text], typed: str, language: Language) -> list[Choice[str]]:
    """Return the choices whose names contain what has been typed so far. `named` maps each value to its name."""
    choices = [Choice(name=language.say(name), value=value) for value, name in named.items()]
    wanted = typed.strip().casefold()
    matching = [choice for choice in choices if wanted in choice.name.casefold()]
    return matching[:MOST_CHOICES]
