"""The rules of a table in a player's words."""

from bot.engine.rules import Rules
from bot.words import blackjack, pontoon


def describe(rules: Rules) -> list[tuple[str, str]]:
    """Headings with their text."""
    return pontoon.describe(rules) if rules.game == "pontoon" else blackjack.describe(rules)
