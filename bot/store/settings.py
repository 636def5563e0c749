"""Changing a server's settings."""

from collections.abc import Callable

from bot.league.settings import ServerSettings
from bot.store import servers, weeks
from bot.store.database import Database


async def change(
    db: Database, guild: int, now: float, edit: Callable[[ServerSettings], ServerSettings]
) -> ServerSettings:
    """Read, edit and write in one transaction, so that two admins at once lose neither's change."""
    async with db.transaction() as transaction:
        before = await servers.settings_within(transaction, guild)
        after = edit(before)
        if after.calendar != before.calendar:
            await weeks.reschedule(transaction, await weeks.current(transaction, guild, now), after.calendar, now)
        if after.champion_role != before.champion_role:
            await servers.recrown(transaction, guild)
        await servers.save(transaction, guild, after)
    db.settings[guild] = after
    return after
