"""Who hears of what happens at the tables."""

from dataclasses import dataclass

from bot.chat.league.standing_board import StandingBoards
from bot.chat.league.upkeep import Upkeep
from bot.chat.live.painter import Painter
from bot.chat.live.private_tables import PrivateTables
from bot.chat.outages import Outages
from bot.place import Place
from bot.sessions.coach import Coach
from bot.sessions.listener import Listener


@dataclass(frozen=True)
class ChatListener(Listener):
    painter: Painter
    private: PrivateTables
    coach: Coach
    outages: Outages
    boards: StandingBoards
    upkeep: Upkeep

    def changed(self, place: Place) -> None:
        self.painter.refresh(place)
        self.private.follow(place)

    def settled(self, place: Place) -> None:
        self.boards.refresh(place.guild)
        self.coach.grade_soon()

    def played_out(self, place: Place) -> None:
        self.upkeep.tend_soon()

    def ended(self, place: Place, table_id: str) -> None:
        self.coach.name_sharpest_soon(place, table_id)

    def set_aside(self, place: Place) -> None:
        self.painter.give_notice(place)
        self.private.follow(place)

    def reachable(self, place: Place) -> bool:
        return self.outages.steady(place.guild) and not self.painter.struggling(place)
