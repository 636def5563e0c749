"""Who hears of what happens at the tables."""

from dataclasses import dataclass

from bot.chat.gateway.outages import Outages
from bot.chat.league.standing_board import StandingBoards
from bot.chat.league.upkeep import Upkeep
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_display import SharedDisplay
from bot.sessions.advisor import Advisor
from bot.sessions.listener import Listener
from bot.store.location import Location


@dataclass(frozen=True)
class ChatListener(Listener):
    shared_display: SharedDisplay
    private: PrivateDisplay
    advisor: Advisor
    outages: Outages
    boards: StandingBoards
    upkeep: Upkeep

    def changed(self, location: Location) -> None:
        self.shared_display.refresh(location)
        self.private.follow(location)

    def settled(self, location: Location) -> None:
        self.boards.refresh(location.guild)
        self.advisor.grade_soon()

    def played_out(self, location: Location) -> None:
        self.upkeep.tend_soon()

    def ended(self, location: Location, table_id: str) -> None:
        self.advisor.name_sharpest_soon(location, table_id)

    def set_aside(self, location: Location) -> None:
        self.shared_display.give_notice(location)
        self.private.follow(location)

    def reachable(self, location: Location) -> bool:
        return self.outages.steady(location.guild) and not self.shared_display.struggling(location)
