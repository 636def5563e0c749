"""What a cup is made of, and how its entrants stand."""

from enum import StrEnum, auto
from functools import cached_property
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from bot.engine.amounts import NOTHING, Halves, added
from bot.engine.names import told_apart
from bot.engine.rules import MOST_SEATS
from bot.engine.table.terms import Terms

HEATS, HANDS = 2, 7
"""So many hands are in each heat, and in the final."""
ALL_HANDS = HANDS * (HEATS + 1)
MOST_ENTRANTS = 500
JUST_JOINED_SECONDS = 60
"""Someone who joined this soon before the start is still watching, and needs no mention."""
TITLE_ENTRANTS = 4
TITLE_HANDS = 5
"""A cup gives a title if so many entrants have each played so many hands themselves."""


class CupStage(StrEnum):
    ENTRY = auto()
    HEATS = auto()
    FINAL = auto()
    WON = auto()
    TOO_FEW = auto()
    CANCELLED = auto()
    INTERRUPTED = auto()
    """By a restore, the loss of its channel, or the bot's being down when a weekly one was to start."""
    MERGED = auto()
    """It was still waiting for entrants when its channel's weekly cup was due, and they were moved to that."""


RUNNING = CupStage.ENTRY, CupStage.HEATS, CupStage.FINAL


class Entrant(Struct, frozen=True):
    id: int
    name: str
    """Empty once they are forgotten, when their id is negative."""
    username: str
    lot: int
    """The lower goes through, where nothing else parts two entrants."""
    heats: tuple[Halves, ...] = ()
    """Their score in each that has ended."""
    played: bool = False
    """Whether they were dealt a hand in one of those."""
    finalist: bool = False
    final: Halves = NOTHING
    withdrawn: bool = False
    own_hands: int = 0
    """They staked or moved themselves in so many hands of the stages that have ended."""
    absent: bool = False
    """They missed too much of the final to win it."""
    removed: bool = False
    """An admin has them off the leaderboard, or had when the cup ended."""
    titled: bool = False
    joined_at: float = 0.0

    @property
    def score(self) -> Halves:
        return added(*self.heats)


class Placing(NamedTuple):
    rank: int
    entrant: Entrant


class Cup(Struct, frozen=True, dict=True):
    """What is derived from all the entrants is cached, since each of hundreds of messages asks for it."""

    id: int
    terms: Terms
    """Its rules and limits."""
    caller: int | None
    """None for a weekly one."""
    since: float
    """When the present wait began."""
    deadline: float
    """Of the entry, or of a heat."""
    weekly_at: float | None = None
    """When a weekly one was meant to start."""
    stage: CupStage = CupStage.ENTRY
    heat: int = 0
    """How many have begun."""
    entrants: tuple[Entrant, ...] = ()
    """In the order in which they joined."""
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
        """List those who joined so long before the start that they may have put their phones down."""
        return [one for one in self.entrants if one.joined_at < self.started_at - JUST_JOINED_SECONDS]

    @cached_property
    def still_in(self) -> list[Entrant]:
        """Those who can yet win it."""
        left = [one for one in self.entrants if self.running and not one.withdrawn]
        return [one for one in left if one.finalist] if self.stage is CupStage.FINAL else left

    @property
    def seats_in_the_final(self) -> int:
        """Those who have withdrawn count, so that the next in line moves up."""
        return min(MOST_SEATS, ceil(len(self.entrants) / 2))

    @cached_property
    def finalists(self) -> list[Entrant]:
        """As they qualified, with any who have since withdrawn."""
        return [one for one in self._by_heats if one.finalist]

    @property
    def finalists_left(self) -> list[Entrant]:
        return [one for one in self.finalists if not one.withdrawn]

    @property
    def qualifying(self) -> list[Entrant]:
        """Who would be in the final on the heats that have ended."""
        return [one for one in self._by_heats if one.played and not one.withdrawn][: self.seats_in_the_final]

    @cached_property
    def cut(self) -> Halves | None:
        return qualifying[-1].score if (qualifying := self.qualifying) else None

    @cached_property
    def placings(self) -> list[Placing]:
        """Best first. A rank is shared while the heats go on, and where there were none to break a tie."""
        left = [one for one in self._by_heats if not one.withdrawn]
        left.sort(key=lambda one: (not one.finalist, one.absent, -one.final))
        if self.heat and self.stage is not CupStage.HEATS:
            return [Placing(*placing) for placing in enumerate(left, 1)]
        ranks: dict[tuple[bool, bool, Halves, Halves], int] = {}
        return [
            Placing(ranks.setdefault((one.played, one.absent, one.score, one.final), rank), one)
            for rank, one in enumerate(left, 1)
        ]

    @cached_property
    def winners(self) -> list[Entrant]:
        return [one for rank, one in self.placings if rank == 1] if self.stage is CupStage.WON else []

    @property
    def earns_a_title(self) -> bool:
        return sum(one.own_hands >= TITLE_HANDS for one in self.entrants) >= TITLE_ENTRANTS

    @property
    def title_holders(self) -> list[Entrant]:
        return [one for one in self.finalists if one.titled]

    def find(self, person: int | None) -> Entrant | None:
        return self._by_id.get(person)

    def has_a_chance(self, person: int) -> bool:
        """Tell whether someone is an entrant who can yet win."""
        return person in self._ids_still_in

    def rank_of(self, person: int) -> int | None:
        return self._ranks.get(person)

    def name_of(self, entrant: Entrant) -> str:
        namesake = entrant.name and any(other.name == entrant.name and other != entrant for other in self.entrants)
        return told_apart(entrant.name, entrant.username, entrant.id) if namesake else entrant.name

    @cached_property
    def _by_id(self) -> dict[int | None, Entrant]:
        return {one.id: one for one in self.entrants}

    @cached_property
    def _ids_still_in(self) -> set[int]:
        return {one.id for one in self.still_in}

    @cached_property
    def _ranks(self) -> dict[int, int]:
        return {one.id: rank for rank, one in self.placings}

    @cached_property
    def _by_heats(self) -> list[Entrant]:
        if not self.heat:
            return list(self.entrants)
        return sorted(self.entrants, key=lambda one: (not one.played, -one.score, -sum(one.heats[1:]), one.lot))


def code_of(cup: int) -> str:
    return f"{cup:012x}"
