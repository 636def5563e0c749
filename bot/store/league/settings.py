"""Changing a server's settings."""

from collections.abc import Callable

from bot.league.settings import ServerSettings
from bot.store.db.database import Transaction, atomic
from bot.store.league import periods
from bot.store.servers import servers

Edit = Callable[[ServerSettings], ServerSettings]
"""Pure, since it runs on the writer's thread."""


@atomic
def change(transaction: Transaction, guild: int, now: float, edit: Edit) -> ServerSettings:
    """Read, edit and write at once, so that of two admins neither's change is lost."""
    before = servers.settings_within(transaction, guild)
    after = edit(before)
    if after.calendar != before.calendar:
        periods.reschedule(transaction, guild, after.calendar, now)
    if after.rounds_a_day != before.rounds_a_day:
        periods.hold_days_to(transaction, guild, before.rounds_a_day)
    if after.champion_role != before.champion_role:
        servers.note_role_due(transaction, guild)
    servers.save(transaction, guild, after)
    return after
