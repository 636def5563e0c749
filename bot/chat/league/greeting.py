"""Saying hello to a server, once."""

from collections.abc import Mapping

import discord

from bot.chat import audiences
from bot.chat.kit.rendering import NOBODY, render
from bot.chat.league import channels
from bot.chat.league.messages.hello import HELLO
from bot.store.db.database import Database
from bot.store.servers import servers


async def greet(db: Database, guild: discord.Guild, command_ids: Mapping[str, int]) -> None:
    channel = guild.system_channel
    if channel and not channels.why_not(channel) and await servers.note_greeting(db, guild.id):
        hello = await render(HELLO, audiences.channel_in(db, guild.id).language, command_ids)
        await channel.send(**hello.as_post(), allowed_mentions=NOBODY)
