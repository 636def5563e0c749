"""This module defines the terms that a table is opened with."""

from dataclasses import dataclass

from bot.engine.amounts import MOST_COUNTERS, Counters
from bot.engine.refusal import Refused
from bot.engine.round.referee import game_of
from bot.engine.rules import MOST_SEATS, Rules
from bot.language.phrases import phrase

MOST_ROUNDS = 1000
MOST_MINUTES = 24 * 60
FINAL = 0
"""This takes the place of a heat's number at a cup's final."""


@dataclass(frozen=True, slots=True)
class Limits:
    pile: Counters = Counters(20)
    min_stake: Counters = Counters(1)
    max_stake: Counters = Counters(3)

    def __post_init__(self) -> None:
        if not 1 <= self.min_stake <= self.max_stake <= self.pile <= MOST_COUNTERS:
            raise Refused(
                phrase(
                    "Stakes of {least} to {most} do not fit a pile of {pile}. "
                    "Keep 1 ≤ smallest stake ≤ largest stake ≤ pile ≤ {limit}.",
                    least=self.min_stake,
                    most=self.max_stake,
                    pile=self.pile,
                    limit=MOST_COUNTERS,
                )
            )


@dataclass(frozen=True, slots=True)
class CupPart:
    """A cup part says which heat of which cup a table plays.

    Nobody else can sit at such a table, and silence loses nobody their seat.
    """

    cup: int
    heat: int
    """Heats are numbered from 1, and the final has `FINAL`."""
    entrants: int

    @property
    def has_heats(self) -> bool:
        return self.entrants > MOST_SEATS


def played_enough_of_a_final(missed_hands: int, hands: int) -> bool:
    """Tell whether a finalist may win, having staked or moved in at least half of the hands."""
    return 2 * missed_hands <= hands


@dataclass(frozen=True, slots=True)
class Terms:
    """Terms are what is agreed when a table opens."""

    rules: Rules
    limits: Limits = Limits()
    ranked: bool = False
    rounds: int | None = None
    minutes: int | None = None
    rotate: bool = False
    deal_every: int | None = None
    together: bool | None = False
    """This is true if players take their turns at the same time. None leaves that to the size of each round."""
    turn_seconds: int = 45
    nudge: bool = True
    hints: bool = True
    solo: bool = False
    """A solo table is someone's own, and nobody else can sit at it."""
    one_keyboard: bool = False
    """The players take turns to type, so the table waits for each however long they are silent."""
    cup: CupPart | None = None
    ranked_stake: Counters | None = None
    """This is the largest stake that is ranked, where larger ones may be allowed."""

    @property
    def first_stake(self) -> Counters:
        """Return the stake of someone who has no stake to repeat.

        In blackjack it is the largest that is ranked, since a small stake seldom wins a title.
        """
        if not game_of(self.rules).TRAITS.stakes_first:
            return self.limits.min_stake
        return self.ranked_stake or self.limits.max_stake

    @property
    def is_final(self) -> bool:
        return self.cup is not None and self.cup.heat == FINAL

    def __post_init__(self) -> None:
        if self.deal_every and not self.rotate:
            raise Refused(phrase("The deal passes only where the dealer rotates: choose that, or leave out how often."))


def rotates(dealer: str | None, deal_every: int | None) -> bool:
    """Tell whether a table's options ask for a rotating dealer. Saying how often the deal passes is enough."""
    return dealer == "rotate" or (dealer is None and deal_every is not None)
