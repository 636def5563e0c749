"""How cards are written in a message."""

import re
from collections.abc import Callable, Iterable

from bot.engine.cards import DECK, FACE_DOWN, Card, Cards, label
from bot.language.phrases import Text
from bot.preferences import Look
from bot.words.cards import spoken

WriteCards = Callable[[Cards], Text]

EMOJI_NAMES: dict[Card, str] = {FACE_DOWN: "xx", **{card: card for card in DECK}}
"""As short as Discord allows, since every letter counts against a message's length."""
_CARDS = {name: card for card, name in EMOJI_NAMES.items()}
_EMOJI = r"<:(\w\w):\d+>"
_AS_TEXT = "\ufe0e"
"""Without this, a phone draws ♠ as a black emoji, which a dark theme swallows."""


class CardEmojis:
    """Emojis, or text for a hand with a card that the application has no emoji for yet."""

    def __init__(self) -> None:
        self.uploaded: dict[Card, str] = {}

    def writer(self, look: Look) -> WriteCards:
        return spoken if look is Look.TEXT else self._compact

    def _compact(self, cards: Cards) -> str:
        return "".join(self.uploaded[card] for card in cards) if self.uploaded.keys() >= set(cards) else _in_text(cards)


def without_emojis(content: str) -> str:
    return re.sub(f"(?:{_EMOJI})+", lambda run: _in_text(map(_CARDS.__getitem__, re.findall(_EMOJI, run[0]))), content)


def _in_text(cards: Iterable[Card]) -> str:
    return " ".join("`??`" if card == FACE_DOWN else f"`{label(card)}{_AS_TEXT}`" for card in cards)
