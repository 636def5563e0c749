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


async def erase(db: Database, tables: Tables, guild: discord.Guild, user: int, now: float) -> Erased | None:
    """None if nothing was stored of them."""
    if not (tables.has_seated(guild.id, user) or await people.is_known(db, guild.id, user)):
        return None
    worn = [crown for crown in await crowns.worn(db, guild.id) if crown.user == user]
    taken = [await champion_role.uncrown(db, guild, crown) for crown in worn]  # First: afterwards nobody would know.
    await tables.apply_throughout(guild.id, Forget(user))
    await tables.clear_away(Place(guild.id, 0, user))  # Their own table is stored under their id.
    week = await people.forget(db, guild.id, user, now)
    tables.allowances.forget(guild.id, user)
    return Erased(week, not all(taken))
