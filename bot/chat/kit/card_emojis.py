"""This module writes cards in a message, as emojis or as text."""

import re
from collections.abc import Callable, Iterable

from bot.engine.cards import DECK, FACE_DOWN, Card, Cards, label
from bot.language.phrases import Text
from bot.preferences import Look
from bot.words.cards import spoken

WriteCards = Callable[[Cards], Text]

EMOJI_NAMES: dict[Card, str] = {FACE_DOWN: "xx", **{card: card for card in DECK}}
"""Each card's emoji has as short a name as Discord allows, since every letter counts against a message's length."""
_CARDS = {name: card for card, name in EMOJI_NAMES.items()}
_EMOJI = r"<:(\w\w):\d+>"
_AS_TEXT = "\ufe0e"
"""Without this character after it, a phone draws ♠ as a black emoji, which cannot be seen in a dark theme."""


class CardEmojis:
    """This knows which cards the application has emojis for, and writes hands with them."""

    def __init__(self) -> None:
        self.uploaded: dict[Card, str] = {}
        """This maps each card whose emoji has been uploaded to the markup that shows the emoji."""

    def writer(self, look: Look) -> WriteCards:
        """Return the function that writes cards in a look: in words for the text look, and otherwise compactly."""
        return spoken if look is Look.TEXT else self._compact

    def _compact(self, cards: Cards) -> str:
        """Write a hand as emojis, or all as text if any of its cards has no emoji yet."""
        if all(card in self.uploaded for card in cards):
            return "".join(self.uploaded[card] for card in cards)
        return _in_text(cards)


def without_emojis(content: str) -> str:
    """Replace each run of card emojis with the same cards as text, which takes fewer characters."""

    def as_text(run: re.Match[str]) -> str:
        names = re.findall(_EMOJI, run[0])
        return _in_text(_CARDS[name] for name in names)

    return re.sub(f"(?:{_EMOJI})+", as_text, content)


def _in_text(cards: Iterable[Card]) -> str:
    return " ".join("`??`" if card == FACE_DOWN else f"`{label(card)}{_AS_TEXT}`" for card in cards)
