"""The seam between the table and a game: a game is a module with these few names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from bot.engine.cards import Cards
from bot.engine.round.state import Decision, Move, Round, Rulings
from bot.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Traits:
    options: tuple[str, ...]
    """The options that mean something in it."""
    stakes_first: bool
    """Whether stakes go down before any card."""
    deal_every: int | None
    """Rounds after which a rotating deal passes by itself, unless the table agrees otherwise."""
    advised: bool
    """Whether the advisor knows it."""
    private_hands: bool = False
    """Whether players hide cards from a human dealer."""
    synonyms: Mapping[Move, Move] = field(default_factory=dict)


class Game(Protocol):
    TRAITS: Traits

    def deal(self, round_: Round, /) -> Round:
        """Deal to spots that hold no cards yet, and go on until someone must decide."""

    def deciding(self, round_: Round, /) -> tuple[int, ...]:
        """The spots that have a decision to make, from the dealer's left. Turn order is the table's affair."""

    def hand_in_play(self, round_: Round, number: int, /) -> int:
        """Which of a deciding spot's hands the decision is about."""

    def rulings(self, round_: Round, number: int, /) -> Rulings:
        """What a deciding spot may do, and why it may not do the rest. The only word on what is legal."""

    def play(self, round_: Round, decision: Decision, /) -> Round:
        """Carry out a legal decision, and go on until someone must decide."""

    def fallback(self, round_: Round, number: int, /) -> Move:
        """The move that is made for someone who makes none."""

    def moves(self, rules: Rules, /) -> tuple[Move, ...]:
        """Every move that these rules have."""

    def row(self, round_: Round, /) -> tuple[Move, ...]:
        """Every move that someone might have in this phase, whatever their cards."""

    def dealer_shows(self, round_: Round, viewer: int | None, /) -> Cards:
        """The dealer's cards as the spot `viewer`, or an onlooker, sees them."""

    def spot_shows(self, round_: Round, number: int, viewer: int | None, /) -> tuple[Cards, ...]:
        """The cards of a spot's hands, likewise."""

    def claim_the_deal(self, round_: Round, /) -> list[int]:
        """The spots that have won the deal from a human dealer in a finished round, the best claim first."""
