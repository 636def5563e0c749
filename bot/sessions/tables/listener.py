"""What the tables tell others."""

from bot.league.news import LeagueNews
from bot.store.location import Location


class Listener:
    """Hears nothing. A subclass overrides what it wants to hear."""

    def changed(self, location: Location) -> None:
        """A table has changed, or gone, and there is no request to answer with it."""

    def renewed(self, location: Location) -> None:
        """A table's wait has started afresh, since its people could not be shown it."""

    def settled(self, location: Location, news: LeagueNews) -> None:
        """A round has been put on record."""

    def ended(self, location: Location, table_id: str) -> None:
        """A game is over."""

    def set_aside(self, location: Location) -> None:
        """A table could not go on, and is gone."""

    def shut_out(self, guild: int) -> None:
        """Someone may no longer play in a server."""
