"""This module defines what the league has to say at a table."""

from typing import NamedTuple

from bot.engine.amounts import Halves
from bot.engine.cup.state import Cup
from bot.engine.table.view import TableView
from bot.league.allowance import Allowance
from bot.league.nights import NightNews


class Place(NamedTuple):
    """A place is someone's net and rank on a main board, with the number of players on that board."""

    net: Halves
    rank: int
    players: int


class LeagueNews(NamedTuple):
    """League news says what became of the round that has just been settled.

    Only someone who played the round alone is told their own part.
    """

    week: Place | None = None
    allowance: Allowance | None = None
    new_leader: str | None = None
    sitting_out: bool = False
    last_week: bool = False
    """This is true if the round was dealt in a week that has since ended."""
    yesterday: bool = False
    """This is true if the round was dealt on a day that has since ended, in the present week."""


class ViewWithNews(TableView, frozen=True):
    news: LeagueNews | None
    cup: Cup | None
    """This is the cup that the table is part of, while that cup is running."""
    night: NightNews | None = None
