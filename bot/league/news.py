"""What the league has to say at a table."""

from typing import NamedTuple

from bot.engine.table.view import TableView
from bot.league.allowance import Allowance


class LeagueNews(NamedTuple):
    """What became of the round that has just been settled. Only someone who played it alone is told their own part."""

    rank: int | None = None
    allowance: Allowance | None = None
    new_leader: str | None = None
    sitting_out: bool = False
    last_week: bool = False
    """It was dealt in a week that has since ended."""


class ViewWithNews(TableView, frozen=True):
    news: LeagueNews | None
