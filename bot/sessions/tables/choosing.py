"""Which table someone means, when a command names none: the channel's, their own, their heat or the final."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.cup.state import CupStage
from bot.engine.table.commands import Actor
from bot.engine.table.state import Stage
from bot.sessions.tables.registry import Registry
from bot.store.location import Location


class Purpose(Enum):
    PLAY = auto()
    """A move, or a question about the game that they are playing."""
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
        case Purpose.LEAVE:  # Leaving a cup cannot be undone, so it is never what is meant.
            return tables.most_involved_in(here, tables.own)
        case Purpose.WATCH:
            return tables.to_watch()
        case Purpose.CLOSE:
            ordinary = tables.ordinary_game()
            return ordinary if registry.has_game(ordinary) else tables.to_watch()


@dataclass(frozen=True)
class _TablesOf:
    registry: Registry
    here: Location
    person: Actor

    @property
    def own(self) -> Location:
        return self.here.owned_by(self.person.id)

    def to_play_at(self) -> Location:
        return self.most_involved_in(*filter(None, (self.in_the_cup(), self.here, self.own)))

    def to_deal_at(self) -> Location:
        """Choose the channel's table, unless they have cards at their own and none there."""
        shared = self.registry.by_key.get(self.here.key)
        dealt = shared and shared.table.in_play
        has_cards_here = dealt and dealt.includes(self.person.id)
        return self.own if self.registry.stage(self.own) is Stage.ROUND and not has_cards_here else self.here

    def to_watch(self) -> Location:
        """Choose their cup's table before an ordinary one. A final is anyone's, if the channel has no other game."""
        if playing := self.in_the_cup():
            return playing
        cup = self.registry.cups.get(self.here)
        if cup and self.registry.has_game(self.here.final(cup.id)) and not self.registry.has_game(self.here):
            return self.here.final(cup.id)
        return self.ordinary_game()

    def ordinary_game(self) -> Location:
        """Choose the channel's game, unless they have no part in it and are playing at their own table."""
        view = self.registry.view(self.here)
        if not view or view.stage is Stage.OVER:
            return self.to_play_at()
        oversees_it = self.person.moderator and not self.here.is_conversation
        has_a_part = view.seat(self.person.id) or oversees_it
        return self.own if self.registry.has_game(self.own) and not has_a_part else self.here

    def in_the_cup(self) -> Location | None:
        """Find the table at which they have hands left to play in this channel's cup."""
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
        return heat if self.registry.stage(heat) and not self.registry.is_seated(self.here, self.person.id) else None

    def most_involved_in(self, *locations: Location) -> Location:
        """Choose a table that waits for their move, then one that they sit or sat at. The first wins a tie."""
        return max(locations, key=self._involvement)

    def _involvement(self, location: Location) -> int:
        if not (entry := self.registry.by_key.get(location.key)):
            return 0
        user = self.person.id
        return 1 + bool(entry.table.find(user)) + self.registry.is_seated(location, user) + (user in entry.table.asked)
