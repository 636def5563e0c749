"""The shoe, and the shuffle that derives it from a seed. The shuffle is public (docs/fairness.md) and never changes."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice

from msgspec import Struct

from bot.engine.cards import DECK, Card, Cards
from bot.engine.refusal import Refused


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def fingerprint(seed: str) -> str:
    """What a table shows of a seed that is still secret: the first 96 bits of its hash."""
    return digest(seed)[:24]


def shuffled(seed: str, salt: str, decks: int) -> Iterator[Card]:
    """Cards in the order dealt, without end: an empty shoe is followed by a full one.

    Each is picked from those left by a 256-bit hash, so the remainder favours no card by more than 2**-247.
    """
    left: list[Card] = []
    for drawn in count():
        left = left or list(DECK * decks)
        yield left.pop(int(digest(f"{seed}:{salt}:{drawn}"), 16) % len(left))


class Shoe(Struct, frozen=True):
    seed: str = ""
    salt: str = ""
    decks: int = 1
    written: Cards | None = None
    """The cards of a round in notation, which take the place of a shuffle."""
    drawn: Cards = ()

    def draw(self, number: int) -> tuple[Cards, "Shoe"]:
        source = shuffled(self.seed, self.salt, self.decks) if self.written is None else self.written
        cards = tuple(islice(source, len(self.drawn), len(self.drawn) + number))
        if len(cards) < number:
            raise Refused("The cards run out before the round ends: add those that were drawn next.")
        return cards, Shoe(self.seed, self.salt, self.decks, self.written, self.drawn + cards)
