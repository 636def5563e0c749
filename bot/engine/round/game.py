"""This module says what a table needs from a game. A game is a module that has the names in `Game`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from bot.engine.cards import Cards
from bot.engine.round.state import Decision, Move, Round, Rulings
from bot.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Traits:
    """Traits are the fixed facts about a game that tables and front ends need."""

    options: tuple[str, ...]
    """Only these options mean something in the game."""
    stakes_first: bool
    """This is true if stakes go down before any card is dealt."""
    deal_every: int | None
    """A rotating deal passes after this many rounds, unless the table agrees otherwise. None means never."""
    advised: bool
    """This is true if the advisor knows the game."""
    private_hands: bool = False
    """This is true if players hide cards from a human dealer."""
    synonyms: Mapping[Move, Move] = field(default_factory=dict)
    """This maps another game's moves to what they mean in this game."""


class Game(Protocol):
    """A game deals and plays rounds. Wherever a method takes a `number`, that is the number of a spot."""

    TRAITS: Traits

    def deal(self, round_: Round, /) -> Round:
        """Deal to spots that hold no cards yet, and go on until someone must decide."""

    def deciding(self, round_: Round, /) -> tuple[int, ...]:
        """Return the spots that have a decision to make, from the dealer's left. The table decides turn order."""

    def hand_in_play(self, round_: Round, number: int, /) -> int:
        """Return the index of the hand that a spot's decision is about."""

    def rulings(self, round_: Round, number: int, /) -> Rulings:
        """Return what a deciding spot may do, and why it may not do the rest. Nothing else says what is legal."""

    def play(self, round_: Round, decision: Decision, /) -> Round:
        """Carry out a legal decision, and go on until someone must decide."""

    def fallback(self, round_: Round, number: int, /) -> Move:
        """Return the move that is made for a player who makes no move."""

    def moves(self, rules: Rules, /) -> tuple[Move, ...]:
        """Return every move that these rules have."""

    def row(self, round_: Round, /) -> tuple[Move, ...]:
        """Return every move that someone might have in this phase, whatever their cards."""

    def dealer_shows(self, round_: Round, viewer: int | None, /) -> Cards:
        """Return the dealer's cards as the spot `viewer` sees them. A viewer of None is an onlooker."""

    def spot_shows(self, round_: Round, number: int, viewer: int | None, /) -> tuple[Cards, ...]:
        """Return the cards of each of a spot's hands as the spot `viewer`, or an onlooker, sees them."""

    def claim_the_deal(self, round_: Round, /) -> list[int]:
        """Return the spots that have won the deal from a human dealer in a finished round, the best claim first."""
