"""Changing a server's settings."""

from collections.abc import Callable
from dataclasses import replace

from bot.league.settings import ServerSettings
from bot.store.db.database import Transaction, atomic
from bot.store.league import held_weeks, periods
from bot.store.league.rescheduling import reschedule
from bot.store.servers import servers

Edit = Callable[[ServerSettings], ServerSettings]
"""Pure, since it runs on the writer's thread."""


@atomic
def change(
    transaction: Transaction, guild: int, now: float, edit: Edit, *, among_friends: bool = False
) -> ServerSettings:
    """Read, edit and write at once, so that of two admins neither's change is lost.

    A change `among_friends` is one in a conversation of several people, where it must not decide the week.
    """
    before = servers.settings_within(transaction, guild)
    after = edit(replace(before, calendar=before.chosen_calendar))
    if among_friends or before.held:
        after = held_weeks.holding(transaction, guild, now, before, after)
    if after.calendar != before.calendar:
        reschedule(transaction, guild, after.calendar, now)
    if after.rounds_a_day != before.rounds_a_day:
        periods.hold_days_to(transaction, guild, before.ranking.rounds_a_day)
    if after.champion_role != before.champion_role:
        servers.note_role_due(transaction, guild)
    servers.save(transaction, guild, after)
    return after
