"""This module finds out whether a table can go on."""

from bot.engine.table import flow, timing
from bot.engine.table.commands import Abandon, Moment, Tick
from bot.engine.table.state import Stage, Table
from bot.engine.table.view import view


def rehearse(table: Table) -> None:
    """Play a copy of a table to its end, and raise whatever goes wrong."""
    waited = flow.apply(table, Tick(), Moment(timing.due(table), "rehearsal")).table
    abandoned = flow.apply(waited, Abandon(), Moment(table.active_at, "rehearsal")).table
    if view(abandoned).stage is not Stage.OVER:
        raise ValueError("its round waits for nobody")
