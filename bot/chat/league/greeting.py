"""This module says hello to a server that has added the bot."""

from functools import partial

import discord

from bot.chat import audiences
from bot.chat.kit.deliveries import Delivery, for_an_hour
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rendering import NOBODY, Rendered
from bot.chat.league import channels
from bot.chat.league.messages.hello import HELLO
from bot.store.db.database import Database
from bot.store.servers import servers


async def greet(outbox: Outbox, db: Database, guild: discord.Guild) -> None:
    """Post the hello in a server's system channel, unless the bot cannot post there or has greeted it before."""
    channel = guild.system_channel
    if not channel or channels.why_cannot_post(channel):
        return
    is_the_first_greeting = await servers.note_greeting(db, guild.id)
    if not is_the_first_greeting:
        return

    async def post(hello: Rendered) -> None:
        await channel.send(**hello.as_post(), allowed_mentions=NOBODY, nonce=f"hello.{guild.id}")

    send = partial(outbox.uploads.send, HELLO, audiences.channel_in(db, guild.id), post)
    outbox.deliveries.start(Delivery("greet a server", guild.id, send, for_an_hour()))
