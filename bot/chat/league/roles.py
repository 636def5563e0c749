"""Finding a server's role."""

from contextlib import suppress

import discord


async def find(guild: discord.Guild, role_id: int) -> discord.Role | None:
    """Return the role, or None if it has been deleted. A new one is not cached until Discord's event for it comes."""
    with suppress(discord.Forbidden, discord.NotFound):
        return guild.get_role(role_id) or await guild.fetch_role(role_id)
    return None
