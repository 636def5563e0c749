"""This module chooses the table that a command means: the channel's, the person's own, their heat or the final."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.cup.state import CupStage
from bot.engine.table.commands import Actor
from bot.engine.table.state import Stage
from bot.sessions.tables.registry import Registry
from bot.store.location import Location


class Purpose(Enum):
    """A purpose is what a person wants a table for."""

    PLAY = auto()
    """The person makes a move, or asks about the game that they are playing."""
    DEAL = auto()
    DEAL_OUTSIDE_A_CUP = auto()
    LEAVE = auto()
    WATCH = auto()
    CLOSE = auto()


def meant(registry: Registry, here: Location, person: Actor, purpose: Purpose = Purpose.PLAY) -> Location:
    """Return the table that a person in this channel means. There may be no table at that location yet."""
    tables = _TablesOf(registry, here, person)
    match purpose:
        case Purpose.PLAY:
            return tables.to_play_at()
        case Purpose.DEAL:  # One deal too many in a heat must not start a ranked game.
            return tables.in_the_cup() or tables.finished_heat() or tables.to_deal_at()
        case Purpose.DEAL_OUTSIDE_A_CUP:
            return tables.to_deal_at()
        case Purpose.LEAVE:  # Leaving a cup cannot be undone, so a cup's table is never what is meant.
            return tables.most_involved_in(here, tables.own)
        case Purpose.WATCH:
            return tables.to_watch()
        case Purpose.CLOSE:
            ordinary = tables.ordinary_game()
            return ordinary if registry.has_game(ordinary) else tables.to_watch()


@dataclass(frozen=True)
class _TablesOf:
    """This class chooses among the tables that one person in one channel could mean."""

    registry: Registry
    here: Location
    person: Actor

    @property
    def own(self) -> Location:
        return self.here.owned_by(self.person.id)

    def to_play_at(self) -> Location:
        """Choose the table that the person is most involved in. A tie goes to the cup's, and then the channel's."""
        if cup_table := self.in_the_cup():
            return self.most_involved_in(cup_table, self.here, self.own)
        return self.most_involved_in(self.here, self.own)

    def to_deal_at(self) -> Location:
        """Choose the channel's table, unless the person has cards at their own table and none at the channel's."""
        shared = self.registry.table(self.here)
        dealt = shared.in_play if shared else None
        has_cards_here = dealt and dealt.includes(self.person.id)
        has_cards_at_own = self.registry.stage(self.own) is Stage.ROUND
        return self.own if has_cards_at_own and not has_cards_here else self.here

    def to_watch(self) -> Location:
        """Choose the person's table in the cup, else a final if the channel has no game, else an ordinary game."""
        if playing := self.in_the_cup():
            return playing
        cup = self.registry.cups.get(self.here)
        if cup and self.registry.has_game(self.here.final(cup.id)) and not self.registry.has_game(self.here):
            return self.here.final(cup.id)
        return self.ordinary_game()

    def ordinary_game(self) -> Location:
        """Choose the channel's game, unless the person has no part in it and is playing at their own table."""
        view = self.registry.view(self.here)
        if not view or view.stage is Stage.OVER:
            return self.to_play_at()
        oversees_it = self.person.moderator and not self.here.is_conversation
        has_a_part = view.seat(self.person.id) or oversees_it
        return self.own if self.registry.has_game(self.own) and not has_a_part else self.here

    def in_the_cup(self) -> Location | None:
        """Find the table at which the person has hands left to play in this channel's cup."""
        if cup := self.registry.cups.get(self.here):
            for location in (self.here.heat(cup.id, self.person.id), self.here.final(cup.id)):
                if self.registry.is_seated(location, self.person.id):
                    return location
        return None

    def finished_heat(self) -> Location | None:
        """Find the heat of someone who is waiting for the others, and is not passing the time at the shared table."""
        cup = self.registry.cups.get(self.here)
        if not (cup and cup.stage is CupStage.HEATS and cup.has_a_chance(self.person.id)):
            return None
        heat = self.here.heat(cup.id, self.person.id)
        if self.registry.stage(heat) and not self.registry.is_seated(self.here, self.person.id):
            return heat
        return None

    def most_involved_in(self, *locations: Location) -> Location:
        """Choose a table that waits for the person's move, or else one where they sit or sat. The first wins a tie."""
        return max(locations, key=self._involvement)

    def _involvement(self, location: Location) -> int:
        """Score the person's involvement in a table, from 0 if there is no table to 4 if it waits for their move."""
        table = self.registry.table(location)
        if table is None:
            return 0
        has_sat = bool(table.find(self.person.id))
        is_seated = self.registry.is_seated(location, self.person.id)
        is_asked = self.person.id in table.asked
        return 1 + has_sat + is_seated + is_asked
