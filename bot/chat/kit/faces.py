"""How cards are written in a message."""

from collections.abc import Callable, Mapping

from bot.chat.kit.layout import TEXT_LIMIT, Layout
from bot.engine.cards import FACE_DOWN, Card, Cards, label

_AS_TEXT = "\ufe0e"
"""Without this, a phone draws ♠ as a black emoji, which a dark theme swallows."""


class Faces:
    """Emojis once the application has all 53, and until then text."""

    def __init__(self, emojis: Mapping[Card, str] | None = None) -> None:
        self._emojis = emojis

    def __call__(self, cards: Cards) -> str:
        if self._emojis:
            return "".join(self._emojis[card] for card in cards)
        return " ".join("`??`" if card == FACE_DOWN else f"`{label(card)}{_AS_TEXT}`" for card in cards)

    def fit(self, draw: Callable[["Faces"], Layout]) -> Layout:
        """Draw a message, in text cards if it would be too long: an emoji costs five times the characters."""
        layout = draw(self)
        return draw(Faces()) if self._emojis and layout.content_length() > TEXT_LIMIT else layout
