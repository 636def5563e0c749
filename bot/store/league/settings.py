"""This module changes a server's settings, and makes the league follow the change."""

from collections.abc import Callable
from dataclasses import replace

from bot.league.settings import ServerSettings
from bot.store.db.database import Transaction, atomic
from bot.store.league import held_weeks, periods
from bot.store.league.rescheduling import reschedule
from bot.store.servers import servers

Edit = Callable[[ServerSettings], ServerSettings]
"""An edit must be a pure function, since it runs on the writer's thread."""


@atomic
def change(
    transaction: Transaction, guild: int, now: float, edit: Edit, *, among_friends: bool = False
) -> ServerSettings:
    """Apply an edit to a server's settings, and return the settings that were stored.

    The reading and the writing are one transaction, so that if two admins edit at once, neither change is lost.
    A change `among_friends` is made in a conversation of several people, where it must not decide the week.
    """
    before = servers.enrol_and_read_settings(transaction, guild)
    after = edit(replace(before, calendar=before.chosen_calendar))
    if among_friends or before.held:
        after = held_weeks.hold_if_needed(transaction, guild, now, before, after)
    if after.calendar != before.calendar:
        reschedule(transaction, guild, after.calendar, now)
    if after.rounds_a_day != before.rounds_a_day:
        periods.cap_rounds_to_win_open_days(transaction, guild, before.ranking.rounds_a_day)
    if after.champion_role != before.champion_role:
        servers.note_role_due(transaction, guild)
    servers.save(transaction, guild, after)
    return after
