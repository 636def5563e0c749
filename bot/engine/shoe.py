"""This module derives a shoe of cards from a seed. The shuffle is public (docs/fairness.md) and never changes."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice

from msgspec import Struct

from bot.engine.cards import DECK, Card, Cards
from bot.engine.refusal import Refused


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def fingerprint(seed: str) -> str:
    """Return the first 96 bits of a seed's hash, which a table shows while the seed is still secret."""
    return digest(seed)[:24]


def shuffled(seed: str, salt: str, decks: int) -> Iterator[Card]:
    """Yield cards in the order dealt, without end: an empty shoe is followed by a full shoe.

    Each card is picked from the cards left by a 256-bit hash, so the remainder favours no card by more than 2**-247.
    """
    left: list[Card] = []
    for drawn in count():
        if not left:
            left = list(DECK * decks)
        pick = int(digest(f"{seed}:{salt}:{drawn}"), 16)
        yield left.pop(pick % len(left))


class Shoe(Struct, frozen=True):
    """A shoe is the source of a round's cards, and remembers the cards that have been drawn."""

    seed: str = ""
    salt: str = ""
    decks: int = 1
    written: Cards | None = None
    """A round that is replayed from notation has its cards here, in place of a shuffle."""
    drawn: Cards = ()

    def draw(self, number: int) -> tuple[Cards, "Shoe"]:
        """Return the next cards, and the shoe as it is after they are drawn."""
        source = shuffled(self.seed, self.salt, self.decks) if self.written is None else self.written
        cards = tuple(islice(source, len(self.drawn), len(self.drawn) + number))
        if len(cards) < number:
            raise Refused("The cards run out before the round ends: add those that were drawn next.")
        return cards, Shoe(self.seed, self.salt, self.decks, self.written, self.drawn + cards)
