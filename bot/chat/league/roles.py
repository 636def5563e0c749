"""This module finds a server's role."""

from contextlib import suppress

import discord


async def find(guild: discord.Guild, role_id: int) -> discord.Role | None:
    """Return a role, or None if it has been deleted.

    A new role is not cached until Discord's event for it comes, so Discord is asked for whatever the cache lacks.
    """
    with suppress(discord.Forbidden, discord.NotFound):
        return guild.get_role(role_id) or await guild.fetch_role(role_id)
    return None
