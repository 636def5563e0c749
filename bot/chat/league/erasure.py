"""Forgetting a person in one server: their role, their seats, and then their rows."""

from typing import NamedTuple

import discord

from bot.chat.league import champion_role
from bot.engine.table.commands import Forget
from bot.place import Place
from bot.sessions.tables import Tables
from bot.store import crowns, people
from bot.store.database import Database
from bot.store.weeks import Week


class Erased(NamedTuple):
    benched_for: Week
    role_stuck: bool


async def erase(
    db: Database, tables: Tables, client: discord.Client, guild: int, user: int, now: float
) -> Erased | None:
    """None if nothing was stored of them."""
    if not (tables.has_seated(guild, user) or await people.is_known(db, guild, user, now)):
        return None
    worn, server = [crown for crown in await crowns.worn(db, guild) if crown.user == user], client.get_guild(guild)
    # The role comes first: afterwards nobody would know who has it.
    taken = [server and await champion_role.uncrown(db, server, crown) for crown in worn]
    await tables.apply_throughout(guild, Forget(user))
    await tables.clear_away(Place(guild, 0, user))  # Their own table is stored under their id.
    week = await people.forget(db, guild, user, now)
    tables.allowances.forget(guild, user)
    return Erased(week, not all(taken))
