"""This module checks that a round's cards came from the shuffle that was promised."""

from dataclasses import dataclass
from typing import Any

from bot.engine import shoe
from bot.engine.cards import Cards, label
from bot.engine.refusal import Refused
from bot.language.phrases import phrase


@dataclass(frozen=True, slots=True)
class Proof:
    """A proof holds all that is needed to derive a round's cards again."""

    seed: str
    salt: str
    decks: int

    @property
    def fingerprint(self) -> str:
        return shoe.fingerprint(self.seed)

    def exported(self) -> dict[str, Any]:
        """Return the proof as it is written in an exported round."""
        return {"fingerprint": self.fingerprint, "seed": self.seed, "salt": self.salt}

    def check(self, cards: Cards, fingerprint: str | None = None) -> None:
        """Refuse cards that this seed did not deal, or a fingerprint that is not this seed's."""
        if fingerprint is not None and fingerprint.strip().lower() != self.fingerprint:
            raise Refused("The seed is not the one that the fingerprint was made from.")
        derived = shoe.shuffled(self.seed, self.salt, self.decks)
        pairs = zip(map(label, cards), map(label, derived), strict=False)
        for number, (dealt, due) in enumerate(pairs, 1):
            if dealt != due:
                why = phrase("Card {place} is {dealt}, but the seed gives {due}.", place=number, dealt=dealt, due=due)
                raise Refused(why)
