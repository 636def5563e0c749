"""This module defines the parts of a cup, and works out how its entrants stand."""

from enum import StrEnum, auto
from functools import cached_property
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from bot.engine.amounts import NOTHING, Halves, added
from bot.engine.names import told_apart
from bot.engine.rules import MOST_SEATS
from bot.engine.table.terms import Terms

HEATS = 2
HANDS = 7
"""Each heat has this many hands, and so has a final that follows heats."""
ALL_HANDS = HANDS * (HEATS + 1)
"""A cup that has no heats plays all of these hands in its final."""
MOST_ENTRANTS = 500
JUST_JOINED_SECONDS = 60
"""Someone who joined this soon before the start is still watching, and needs no mention."""
TITLE_ENTRANTS = 4
TITLE_HANDS = 5
"""A cup gives a title if `TITLE_ENTRANTS` entrants have each played this many hands themselves."""


class CupStage(StrEnum):
    ENTRY = auto()
    HEATS = auto()
    FINAL = auto()
    WON = auto()
    TOO_FEW = auto()
    CANCELLED = auto()
    INTERRUPTED = auto()
    """The cup was ended by a restore, by the loss of its channel, or by the bot's being down at a weekly start."""
    MERGED = auto()
    """The cup was still waiting when its channel's weekly cup was due, and its entrants were moved to that."""


RUNNING = CupStage.ENTRY, CupStage.HEATS, CupStage.FINAL


class Entrant(Struct, frozen=True):
    id: int
    name: str
    """The name is empty once the entrant is forgotten, and their id is then negative."""
    username: str
    lot: int
    """The lower lot goes through, where nothing else parts two entrants."""
    heats: tuple[Halves, ...] = ()
    """These are the entrant's scores in the heats that have ended."""
    played: bool = False
    """This is true if the entrant was dealt a hand in a heat that has ended."""
    finalist: bool = False
    final: Halves = NOTHING
    """This is the entrant's score in the final, once the final has ended."""
    withdrawn: bool = False
    own_hands: int = 0
    """The entrant staked or moved themselves in this many hands of the stages that have ended."""
    absent: bool = False
    """An absent entrant missed too much of the final to win it."""
    removed: bool = False
    """This is true if an admin has the entrant off the leaderboard, or had when the cup ended."""
    titled: bool = False
    joined_at: float = 0.0

    @property
    def score(self) -> Halves:
        """Return the entrant's total over the heats that have ended."""
        return added(*self.heats)


class Placing(NamedTuple):
    rank: int
    entrant: Entrant


class Cup(Struct, frozen=True, dict=True):
    """A cup is a tournament of heats and a final.

    Whatever is derived from all the entrants is cached, since each of hundreds of messages asks for it.
    """

    id: int
    terms: Terms
    """The terms give the cup's rules and limits."""
    caller: int | None
    """This is the id of whoever called the cup. A weekly cup has None."""
    since: float
    """The present wait, for entrants or for a heat to end, began at this time."""
    deadline: float
    """The present wait ends by this time."""
    weekly_at: float | None = None
    """A weekly cup was meant to start at this time. Any other cup has None."""
    stage: CupStage = CupStage.ENTRY
    heat: int = 0
    """This counts the heats that have begun."""
    entrants: tuple[Entrant, ...] = ()
    """The entrants are in the order in which they joined."""
    started_at: float = 0.0
    backers: tuple[int, ...] = ()
    """This counts each finalist's backers, in the order of `finalists`. It is empty if nobody has any."""

    @property
    def code(self) -> str:
        return code_of(self.id)

    @property
    def running(self) -> bool:
        return self.stage in RUNNING

    @property
    def started(self) -> bool:
        return self.stage is not CupStage.ENTRY

    @property
    def open_to_entry(self) -> bool:
        return self.stage is CupStage.ENTRY or (self.stage is CupStage.HEATS and self.heat == 1)

    @property
    def has_heats(self) -> bool:
        return self.heat > 0

    @cached_property
    def early_entrants(self) -> list[Entrant]:
        """List the entrants who joined so long before the start that they may have put their phones down."""
        return [entrant for entrant in self.entrants if entrant.joined_at < self.started_at - JUST_JOINED_SECONDS]

    @cached_property
    def still_in(self) -> list[Entrant]:
        """List the entrants who can still win the cup."""
        if not self.running:
            return []
        left = [entrant for entrant in self.entrants if not entrant.withdrawn]
        if self.stage is CupStage.FINAL:
            return [entrant for entrant in left if entrant.finalist]
        return left

    @property
    def seats_in_the_final(self) -> int:
        """Return how many can qualify. Entrants who have withdrawn still count, so the next in line moves up."""
        return min(MOST_SEATS, ceil(len(self.entrants) / 2))

    @cached_property
    def finalists(self) -> list[Entrant]:
        """List the finalists in the order in which they qualified, including any who have since withdrawn."""
        return [entrant for entrant in self._by_heats if entrant.finalist]

    @property
    def finalists_left(self) -> list[Entrant]:
        """List the finalists who have not withdrawn."""
        return [entrant for entrant in self.finalists if not entrant.withdrawn]

    @property
    def qualifying(self) -> list[Entrant]:
        """List the entrants who would be in the final, going by the heats that have ended."""
        eligible = [entrant for entrant in self._by_heats if entrant.played and not entrant.withdrawn]
        return eligible[: self.seats_in_the_final]

    @cached_property
    def cut(self) -> Halves | None:
        """Return the lowest score that would qualify for the final, or None if nobody would qualify."""
        qualifying = self.qualifying
        return qualifying[-1].score if qualifying else None

    @cached_property
    def placings(self) -> list[Placing]:
        """Rank the entrants who have not withdrawn, best first.

        Equal entrants share a rank while the heats go on, and in a cup that had no heats to break the tie.
        """
        left = [entrant for entrant in self._by_heats if not entrant.withdrawn]
        left.sort(key=lambda entrant: (not entrant.finalist, entrant.absent, -entrant.final))
        ties_are_broken = self.has_heats and self.stage is not CupStage.HEATS
        first_positions: dict[tuple[bool, bool, Halves, Halves], int] = {}
        placings = []
        for position, entrant in enumerate(left, 1):
            record = (entrant.played, entrant.absent, entrant.score, entrant.final)
            rank = position if ties_are_broken else first_positions.setdefault(record, position)
            placings.append(Placing(rank, entrant))
        return placings

    @cached_property
    def winners(self) -> list[Entrant]:
        return [entrant for rank, entrant in self.placings if rank == 1] if self.stage is CupStage.WON else []

    @property
    def earns_a_title(self) -> bool:
        return sum(entrant.own_hands >= TITLE_HANDS for entrant in self.entrants) >= TITLE_ENTRANTS

    @property
    def title_holders(self) -> list[Entrant]:
        return [entrant for entrant in self.finalists if entrant.titled]

    def find(self, person: int | None) -> Entrant | None:
        return self._by_id.get(person)

    def has_a_chance(self, person: int) -> bool:
        """Tell whether someone is an entrant who can yet win."""
        return person in self._ids_still_in

    def rank_of(self, person: int) -> int | None:
        return self._ranks.get(person)

    def name_of(self, entrant: Entrant) -> str:
        """Return an entrant's name, with something added to tell them apart if another entrant has the same name."""
        namesake = entrant.name and any(other.name == entrant.name and other != entrant for other in self.entrants)
        return told_apart(entrant.name, entrant.username, entrant.id) if namesake else entrant.name

    @cached_property
    def _by_id(self) -> dict[int | None, Entrant]:
        return {entrant.id: entrant for entrant in self.entrants}

    @cached_property
    def _ids_still_in(self) -> set[int]:
        return {entrant.id for entrant in self.still_in}

    @cached_property
    def _ranks(self) -> dict[int, int]:
        return {entrant.id: rank for rank, entrant in self.placings}

    @cached_property
    def _by_heats(self) -> list[Entrant]:
        """List all the entrants by their heats, best first, or as they joined if no heat has begun."""
        if not self.heat:
            return list(self.entrants)
        return sorted(self.entrants, key=_qualifying_order)


def code_of(cup: int) -> str:
    """Return the code by which people know the cup that has this id."""
    return f"{cup:012x}"


def _qualifying_order(entrant: Entrant) -> tuple[bool, int, int, int]:
    """Return a sort key that puts first whoever has played, then the best total, the best later heats and the lot."""
    return (not entrant.played, -entrant.score, -sum(entrant.heats[1:]), entrant.lot)
