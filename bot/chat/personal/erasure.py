"""Forgetting a person in one server: their role, and then all the rest."""

from typing import NamedTuple

import discord

from bot.chat.league import champion_role
from bot.sessions.safekeeping import Safekeeping
from bot.store.db.database import Database
from bot.store.league import role_holders
from bot.store.league.weeks import Week


class Erased(NamedTuple):
    benched_for: Week
    role_stuck: bool


async def erase(
    db: Database, safekeeping: Safekeeping, client: discord.Client, guild: int, user: int, asked_at: float
) -> Erased:
    worn, server = [crown for crown in await role_holders.of(db, guild) if crown.user == user], client.get_guild(guild)
    # The role comes first: afterwards nobody would know who has it.
    taken = [server and await champion_role.uncrown(db, server, crown) for crown in worn]
    for crown in worn:
        await role_holders.remove(db, crown)
    return Erased(await safekeeping.forget(guild, user, asked_at), not all(taken))
