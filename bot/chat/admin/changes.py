"""Changing a server's settings, and bringing its open tables into line."""

import discord

from bot.engine.table.commands import Withdraw
from bot.league.settings import ServerSettings
from bot.sessions.tables.tables import Tables
from bot.store.db.database import Database
from bot.store.league import settings


async def change(db: Database, tables: Tables, guild: discord.Guild, now: float, edit: settings.Edit) -> ServerSettings:
    changed = await settings.change(db, guild.id, now, edit)
    await tables.amend(guild.id, changed)
    for location in tables.registry.locations_in(guild.id):
        channel = None if location.owner else guild.get_channel_or_thread(location.channel)
        if channel and not changed.welcomes(channel.id, getattr(channel, "parent_id", None)):
            await tables.happen(location, Withdraw())
    return changed
