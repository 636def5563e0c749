"""This module defines what the tables tell the rest of the bot."""

from bot.league.news import LeagueNews
from bot.store.location import Location


class Listener:
    """A listener is told what happens at the tables. Each method does nothing unless a subclass overrides it."""

    def changed(self, location: Location) -> None:
        """Hear that a table has changed or gone, with no request whose answer would show that."""

    def renewed(self, location: Location) -> None:
        """Hear that a table's wait has started afresh, since its people could not be shown the table."""

    def settled(self, location: Location, news: LeagueNews) -> None:
        """Hear that a round has been put on record."""

    def ended(self, location: Location, table_id: str) -> None:
        """Hear that a game is over."""

    def set_aside(self, location: Location) -> None:
        """Hear that a table was damaged, and is gone."""

    def shut_out(self, guild: int) -> None:
        """Hear that someone in a server may have been barred, or have begun a break."""
