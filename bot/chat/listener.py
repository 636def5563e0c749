"""Who hears of what happens at the tables."""

from dataclasses import dataclass

from bot.chat.cup.public_display import PublicDisplay
from bot.chat.cup.stages import Stages
from bot.chat.gateway.outages import Outages
from bot.chat.league.standing_board import StandingBoards
from bot.chat.league.upkeep import Upkeep
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_updates import SharedUpdates
from bot.engine.cup.state import Cup
from bot.league.news import LeagueNews
from bot.sessions.advisor import Advisor
from bot.sessions.cups.cups import Cups
from bot.sessions.tables.listener import Listener
from bot.store.location import Location


@dataclass(frozen=True)
class ChatListener(Listener):
    shared: SharedUpdates
    private: PrivateDisplay
    advisor: Advisor
    outages: Outages
    boards: StandingBoards
    upkeep: Upkeep
    cups: Cups
    cup_display: PublicDisplay
    cup_stages: Stages

    def changed(self, location: Location) -> None:
        self.shared.refresh(location)
        self.private.refresh(location)

    def settled(self, location: Location, news: LeagueNews) -> None:
        self.boards.refresh(location.guild)
        self.advisor.grade_soon()
        if news.last_week or news.yesterday:  # Which may have been waiting for this round.
            self.upkeep.tend_soon()

    def ended(self, location: Location, table_id: str) -> None:
        if location.cup:
            self.cups.look_at(location.in_the_channel)
        else:
            self.advisor.name_sharpest_soon(location, table_id)

    def set_aside(self, location: Location) -> None:
        self.shared.give_notice(location)
        self.private.refresh(location)
        self.cups.look_at(location.in_the_channel)

    def shut_out(self, guild: int) -> None:
        self.cups.read_again(guild)

    def cup_changed(self, here: Location, cup: Cup) -> None:
        self.cup_display.changed(here, cup)
        self.cup_stages.follow(here, cup)

    def in_view(self, location: Location) -> bool:
        return self.shared.in_view(location)

    def reachable(self, location: Location) -> bool:
        return self.outages.steady(location.guild) and not self.shared.struggling(location)
