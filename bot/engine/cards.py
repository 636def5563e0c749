"""Cards, written as rank and suit ("As", "Td"), and what they add up to."""

from functools import lru_cache
from typing import NamedTuple

from bot.engine.refusal import Refused, quoted

Card = str
Cards = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
DECK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)
FACE_DOWN: Card = "??"
VALUES = {rank: min(pips, 10) for pips, rank in enumerate(RANKS, 1)}


class Total(NamedTuple):
    points: int
    soft: bool


def value(card: Card) -> int:
    """An ace is 1 here; `total` knows when it is 11."""
    return VALUES[card[0]]


@lru_cache(maxsize=1024)
def total(cards: Cards) -> Total:
    values = [VALUES[card[0]] for card in cards]
    hard = sum(values)
    return Total(hard + 10, True) if hard <= 11 and 1 in values else Total(hard, False)


def is_ace_and_ten(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards).points == 21


def rank_label(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def label(card: Card) -> str:
    """The card as people write it: "10♦"."""
    return card if card == FACE_DOWN else rank_label(card) + SUITS[card[1]]


def parse_card(text: str) -> Card:
    """With its suit as a letter or a sign."""
    plain = with_suits_as_letters(text)
    card = plain[:-1].upper().replace("10", "T") + plain[-1:].lower()
    if card not in DECK:
        raise Refused(f"{quoted(text)} is not a card: write a rank (A, 2-9, T, J, Q, K), then a suit (s, h, d, c).")
    return card


def with_suits_as_letters(text: str) -> str:
    """Filled or hollow, and without the mark that makes a sign an emoji or not."""
    return text.translate(str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f"))
