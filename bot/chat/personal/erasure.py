"""This module forgets a person: it takes any champion's role off them, and then erases their data."""

from collections.abc import Iterable

import discord

from bot.chat.league import champion_role
from bot.sessions.safekeeping import Safekeeping
from bot.store.db.database import Database
from bot.store.league import role_holders


async def erase(
    db: Database, safekeeping: Safekeeping, client: discord.Client, guilds: Iterable[int], user: int, asked_at: float
) -> bool:
    """Forget someone in each of these servers, and return whether a champion's role could not be taken off them."""
    role_stuck = False
    for guild in guilds:
        server = client.get_guild(guild)
        # The role is taken off first, since afterwards nobody would know who has it.
        for holder in await role_holders.of(db, guild):
            if holder.user == user:
                taken_off = server is not None and await champion_role.take_off(db, server, holder)
                if not taken_off:
                    role_stuck = True
                await role_holders.remove(db, holder)
        await safekeeping.forget(guild, user, asked_at)
    await safekeeping.save()
    return role_stuck
