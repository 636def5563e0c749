"""This module passes the tables' news to the Discord front end, and tells the tables who can see them."""

from dataclasses import dataclass

from bot.chat.cup.display import CupDisplay
from bot.chat.gateway.outages import Outages
from bot.chat.kit.kept import KeptMessage
from bot.chat.league.standing_board import StandingBoards
from bot.chat.league.upkeep import Upkeep
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_messages import SharedMessages
from bot.engine.cup.state import Cup
from bot.league.news import LeagueNews
from bot.sessions.advisor import Advisor
from bot.sessions.sight import ALWAYS, Sight, latest
from bot.sessions.tables.listener import Listener
from bot.store.location import Location, TableKind


@dataclass(frozen=True)
class ChatListener(Listener, Sight):
    shared: SharedMessages
    private: PrivateDisplay
    cups: CupDisplay
    advisor: Advisor
    outages: Outages
    boards: StandingBoards
    upkeep: Upkeep

    def changed(self, location: Location) -> None:
        """Update the messages that show a table which has changed."""
        self.shared.refresh(location)
        self.private.refresh(location)

    def renewed(self, location: Location) -> None:
        """Show the new deadline of a table whose wait has begun afresh.

        The message is left alone if its own delay renewed the wait, since another edit would renew it again.
        """
        message = self.shared.get(location)
        if message and message.in_view_since is not None and not message.was_lately_out_of_view:
            message.refresh()

    def settled(self, location: Location, news: LeagueNews) -> None:
        """Start the work that follows a settled round: the standing board, grading, a cup and any announcement."""
        self.boards.refresh(location.guild)
        self.advisor.grade_soon()
        if location.kind is TableKind.FINAL:
            self.cups.note_a_settled_hand(location)
        if news.last_week or news.yesterday:  # An announcement may have been waiting for this round.
            self.upkeep.tend_soon()

    def ended(self, location: Location, table_id: str) -> None:
        """Have the advisor name the sharpest player of a game that has ended, unless the game was part of a cup."""
        if not location.kind.is_in_a_cup:
            self.advisor.name_sharpest_soon(location, table_id)

    def set_aside(self, location: Location) -> None:
        """Tell a table's people that it was damaged and has been set aside."""
        self.shared.tell_of_damage(location)
        self.private.refresh(location)

    def table_in_view_since(self, location: Location) -> float | None:
        """Return since when a table's people have been able to see it and tap, or None if they cannot now."""
        message: KeptMessage | None
        message = self.private.owners_message(location) if location.kind.is_private else self.shared.get(location)
        shown_since = message.in_view_since if message else ALWAYS
        return latest(self.outages.up_since(location.guild), shown_since)

    def cup_in_view_since(self, here: Location, cup: Cup) -> float | None:
        """Return since when a cup's people have been able to see its stage and tap, or None if they cannot now."""
        return latest(self.outages.up_since(here.guild), self.cups.in_view_since(here, cup))

    def needs_a_tap(self, location: Location) -> bool:
        """Tell whether nothing more can be shown of a shared table until someone taps it."""
        message = self.shared.get(location)
        return message is not None and self.outages.ever_connected and message.needs_a_tap
