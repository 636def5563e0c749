"""This module posts yesterday's result each morning, and deletes the previous such post."""

from collections.abc import Callable

import discord

from bot.chat import audiences
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rendering import NOBODY, render
from bot.chat.kit.sent import SentMessage, channel_at
from bot.chat.league import announcing
from bot.chat.league.messages.yesterday import yesterdays_message
from bot.store.db.database import Database
from bot.store.league import daily_posts
from bot.store.league.daily_posts import Posted
from bot.store.location import Location


async def post_if_due(outbox: Outbox, db: Database, guild: discord.Guild, clock: Callable[[], float]) -> None:
    """Post yesterday's result where results go, if it is due.

    If Discord fails, this raises and the post is still due.
    """
    yesterday = await daily_posts.due(db, guild.id, clock())
    if not yesterday:
        return
    channel = await announcing.channel_for(db, guild, yesterday.week)
    if not channel:
        return
    view = await render(yesterdays_message(yesterday), audiences.channel_in(db, guild.id).language)
    nonce = f"y{yesterday.day.starts}-{guild.id % 10**9}"
    posted = await channel.send(**view.as_post(), allowed_mentions=NOBODY, nonce=nonce)
    previous = daily_posts.last(db, guild.id)
    await daily_posts.note_posted(db, guild.id, Posted(yesterday.day.starts, channel.id, posted.id))
    if previous:
        old = SentMessage(previous.message, channel_at(outbox.client, Location(guild.id, previous.channel)))
        outbox.delete_soon(guild.id, old)
