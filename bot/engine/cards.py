"""This module reads, shows and adds up cards, which are written as a rank and a suit, such as "As" or "Td"."""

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
    """A total is soft if it counts an ace as 11."""


def value(card: Card) -> int:
    """Return a card's points, with an ace as 1. Only `total` knows when an ace is 11."""
    return VALUES[card[0]]


@lru_cache(maxsize=1024)
def total(cards: Cards) -> Total:
    """Add up a hand, counting an ace as 11 if that does not bust the hand."""
    values = [VALUES[card[0]] for card in cards]
    hard = sum(values)
    if hard <= 11 and 1 in values:
        return Total(hard + 10, soft=True)
    return Total(hard, soft=False)


def is_ace_and_ten(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards).points == 21


def rank_label(card: Card) -> str:
    return "10" if card[0] == "T" else card[0]


def label(card: Card) -> str:
    """Return a card as people write it, such as "10♦"."""
    return card if card == FACE_DOWN else rank_label(card) + SUITS[card[1]]


def parse_card(text: str) -> Card:
    """Read a typed card, whose suit may be a letter or a sign. Refuse text that is not a card."""
    plain = with_suits_as_letters(text)
    rank = plain[:-1].upper().replace("10", "T")
    suit = plain[-1:].lower()
    card = rank + suit
    if card not in DECK:
        raise Refused(f"{quoted(text)} is not a card: write a rank (A, 2-9, T, J, Q, K), then a suit (s, h, d, c).")
    return card


def with_suits_as_letters(text: str) -> str:
    """Replace each suit's sign, filled or hollow, by its letter. Drop the marks that make a sign an emoji or not."""
    return text.translate(str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f"))
