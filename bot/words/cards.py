"""This module names cards as they are spoken."""

from functools import cache

from bot.engine.cards import FACE_DOWN, Card, Cards
from bot.language.phrases import Phrase, Text, listed, phrase, term

ACE = term("rank", "ace")
_RANKS = {"A": ACE, "J": term("rank", "jack"), "Q": term("rank", "queen"), "K": term("rank", "king")}


def spoken(cards: Cards) -> Phrase:
    """List cards in words, such as "ace of spades, 10 of hearts"."""
    return listed(map(_card, cards))


@cache
def _card(card: Card) -> Phrase:
    if card == FACE_DOWN:
        return phrase("a hidden card")
    rank = _rank(card[0])
    match card[1]:
        case "s":
            return phrase("{rank} of spades", rank=rank)
        case "h":
            return phrase("{rank} of hearts", rank=rank)
        case "d":
            return phrase("{rank} of diamonds", rank=rank)
    return phrase("{rank} of clubs", rank=rank)


def _rank(letter: str) -> Text:
    if letter in _RANKS:
        return _RANKS[letter]
    return 10 if letter == "T" else int(letter)
