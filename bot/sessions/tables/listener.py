"""What the tables and cups tell and ask of a front end."""

from bot.engine.cup.state import Cup
from bot.league.news import LeagueNews
from bot.store.location import Location


class Listener:
    """This one hears nothing, and lets nobody's time run out."""

    def changed(self, location: Location) -> None:
        """A table has changed, or gone, without anyone's request to answer."""

    def settled(self, location: Location, news: LeagueNews) -> None:
        """A round has been put on record."""

    def ended(self, location: Location, table_id: str) -> None:
        """A game is over."""

    def set_aside(self, location: Location) -> None:
        """A table could not go on, and is gone."""

    def shut_out(self, guild: int) -> None:
        """Someone may no longer play there."""

    def cup_changed(self, here: Location, cup: Cup) -> None:
        """A cup may have something new to show."""

    def in_view(self, location: Location) -> bool:
        """Whether its players would see a change now. If not, the table waits for one of them to come back."""
        return True

    def reachable(self, location: Location) -> bool:
        """Whether a player could move if they wanted to. If not, nobody's time runs out."""
        return False
