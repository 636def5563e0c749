"""Changing a server's settings."""

from collections.abc import Callable

from bot.store import servers, weeks
from bot.store.database import Database
from bot.store.servers import ServerSettings


async def change(
    db: Database, guild: int, now: float, edit: Callable[[ServerSettings], ServerSettings]
) -> ServerSettings:
    """Read, edit and write in one transaction, so that two admins at once lose neither's change."""
    async with db.transaction() as connection:
        before = await servers.settings_within(connection, guild)
        after = edit(before)
        if after.calendar != before.calendar:
            await weeks.reschedule(connection, await weeks.current(connection, guild, now), after.calendar, now)
        if after.champion_role != before.champion_role:
            await servers.recrown(connection, guild)
        await servers.save(connection, guild, after)
    return after
