"""Announcing a closed week, once."""

import logging
from contextlib import suppress
from datetime import timedelta
from functools import partial

import discord

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.rendering import only
from bot.chat.kit.uploads import Uploads
from bot.chat.league import channels
from bot.chat.league.channels import Channel
from bot.chat.league.messages.announcement import announcement_message, button_prefix, mentioned
from bot.store.db.database import Database
from bot.store.league import closing, results, standing_boards
from bot.store.league.closing import Attempt, Trouble
from bot.store.league.weeks import Week
from bot.store.servers import servers

log = logging.getLogger(__name__)


async def announce(db: Database, uploads: Uploads, guild: discord.Guild, week: Week) -> None:
    """Raises if Discord failed in a way that may pass, and the week is then still to be announced."""
    result = await results.of_week(db, week)
    if result is None or await _landed_already(db, guild, week):
        await closing.finish(db, week)
        return
    channel = await _channel_for(db, guild, week)
    if channel is None:
        await closing.finish(db, week, Trouble.NOWHERE)
        return
    a_minute_ago = discord.utils.time_snowflake(discord.utils.utcnow() - timedelta(minutes=1))
    await closing.note_attempt(db, week, Attempt(channel.id, a_minute_ago))
    try:
        audience = audiences.channel_in(db, guild.id, may_attach=channel.permissions_for(guild.me).attach_files)
        post = partial(
            channel.send, allowed_mentions=only(mentioned(result)), nonce=f"{week.starts}-{guild.id % 10**12}"
        )
        await uploads.send(announcement_message(result), audience, lambda view: post(**view.as_post()), can_wait=True)
    except discord.HTTPException as error:
        if failures.may_pass(error):
            raise
        log.warning("A week of server %d could not be announced: %s", guild.id, error)
        await closing.finish(db, week, Trouble.REFUSED)
    else:
        await closing.finish(db, week)


async def _landed_already(db: Database, guild: discord.Guild, week: Week) -> bool:
    """After a crash between the post and its record, only the channel knows. Failing that, the nonce may."""
    attempt = await closing.attempted(db, week)
    channel = attempt and await channels.find(guild, attempt.channel)
    if attempt and channel:
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in channel.history(after=discord.Object(attempt.after_message)):
                parts = str([part.to_dict() for part in message.components])
                if message.author.id == guild.me.id and button_prefix(week) in parts:
                    return True
    return False


async def _channel_for(db: Database, guild: discord.Guild, week: Week) -> Channel | None:
    settings = servers.settings(db, guild.id)
    chosen = await channels.find(guild, settings.announce) if settings.announce else None
    if not channels.why_not(chosen):
        return chosen
    board = (await standing_boards.load(db)).get(guild.id)
    for candidate in (
        *await closing.busiest_channels(db, week),
        *([board.channel] if board else ()),
        *settings.channels,
    ):
        channel = await channels.find(guild, candidate)
        if isinstance(channel, discord.Thread):
            if channel.is_private() or channel.parent is None:
                continue
            channel = channel.parent if isinstance(channel.parent, Channel) else channel
        if (
            channel
            and channel.permissions_for(guild.default_role).view_channel
            and settings.welcomes(channel.id, getattr(channel, "parent_id", None))
            and not channels.why_not(channel)
        ):
            return channel
    return None
