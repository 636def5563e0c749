"""Cards as they are spoken."""

from functools import cache

from bot.engine.cards import FACE_DOWN, Card, Cards
from bot.language.phrases import Phrase, Text, listed, phrase, term

ACE = term("rank", "ace")
_RANKS = {"A": ACE, "J": term("rank", "jack"), "Q": term("rank", "queen"), "K": term("rank", "king")}


def spoken(cards: Cards) -> Phrase:
    return listed(map(_card, cards))


@cache
def _card(card: Card) -> Phrase:
    if card == FACE_DOWN:
        return phrase("a hidden card")
    rank: Text = _RANKS.get(card[0]) or (10 if card[0] == "T" else int(card[0]))
    match card[1]:
        case "s":
            return phrase("{rank} of spades", rank=rank)
        case "h":
            return phrase("{rank} of hearts", rank=rank)
        case "d":
            return phrase("{rank} of diamonds", rank=rank)
    return phrase("{rank} of clubs", rank=rank)
