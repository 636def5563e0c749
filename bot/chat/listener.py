"""Who hears of what happens at the tables."""

from dataclasses import dataclass

from bot.chat.gateway.outages import Outages
from bot.chat.league.standing_board import StandingBoards
from bot.chat.league.upkeep import Upkeep
from bot.chat.play.private_display import PrivateTables
from bot.chat.play.shared_display import Painter
from bot.sessions.advisor import Coach
from bot.sessions.listener import Listener
from bot.store.location import Place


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
