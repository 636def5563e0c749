"""What the league has to say at a table."""

from typing import NamedTuple

from bot.engine.amounts import Halves
from bot.engine.cup.state import Cup
from bot.engine.table.view import TableView
from bot.league.allowance import Allowance
from bot.league.nights import NightNews


class Place(NamedTuple):
    """Someone's, on a main board."""

    net: Halves
    rank: int
    players: int


class LeagueNews(NamedTuple):
    """What became of the round that has just been settled. Only someone who played it alone is told their own part."""

    week: Place | None = None
    allowance: Allowance | None = None
    new_leader: str | None = None
    sitting_out: bool = False
    last_week: bool = False
    """It was dealt in a week that has since ended."""
    yesterday: bool = False


class ViewWithNews(TableView, frozen=True):
    news: LeagueNews | None
    cup: Cup | None
    """The one that the table is part of, while that is running."""
    night: NightNews | None = None
