"""Changing a server's settings."""

from collections.abc import Callable

from bot.league.settings import ServerSettings
from bot.store.db.database import Database, Transaction, atomic
from bot.store.league import weeks
from bot.store.servers import servers

_Edit = Callable[[ServerSettings], ServerSettings]
"""Pure, since it runs on the writer's thread."""


async def change(db: Database, guild: int, now: float, edit: _Edit) -> ServerSettings:
    db.settings[guild] = changed = await _change(db, guild, now, edit)
    return changed


@atomic
def _change(transaction: Transaction, guild: int, now: float, edit: _Edit) -> ServerSettings:
    """Read, edit and write at once, so that of two admins neither's change is lost."""
    before = servers.settings_within(transaction, guild)
    after = edit(before)
    if after.calendar != before.calendar:
        weeks.reschedule(transaction, weeks.current(transaction, guild, now), after.calendar, now)
    if after.champion_role != before.champion_role:
        servers.note_role_due(transaction, guild)
    servers.save(transaction, guild, after)
    return after
