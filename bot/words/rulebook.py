"""The rules of a table in a player's words."""

from bot.engine.rules import Rules
from bot.phrases import Phrase
from bot.words import blackjack, pontoon
from bot.words.table import is_pontoon


def describe(rules: Rules) -> list[tuple[Phrase, Phrase]]:
    """Headings with their text."""
    return list(pontoon.SECTIONS.items() if is_pontoon(rules) else blackjack.describe(rules))
