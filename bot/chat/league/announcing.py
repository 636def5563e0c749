"""Announcing a closed week, once."""

import logging
from contextlib import suppress
from datetime import timedelta

import discord

from bot.chat.kit import failures
from bot.chat.kit.rendering import NOBODY, render
from bot.chat.messages.announcement import announcement_message, mark
from bot.phrases import Phrase, phrase
from bot.store import league, results, servers
from bot.store.database import Database
from bot.store.league import Attempt, Trouble
from bot.store.weeks import Week

log = logging.getLogger(__name__)

Channel = discord.TextChannel | discord.VoiceChannel | discord.Thread


async def announce(db: Database, guild: discord.Guild, week: Week) -> None:
    """Raises if Discord failed in a way that may pass, and the week is then still to be announced."""
    result = await results.of_week(db, week)
    if result is None or await _landed_already(db, guild, week):
        await league.finish(db, week)
        return
    channel = await _channel_for(db, guild, week)
    if channel is None:
        await league.finish(db, week, Trouble.NOWHERE)
        return
    a_minute_ago = discord.utils.time_snowflake(discord.utils.utcnow() - timedelta(minutes=1))
    await league.note_attempt(db, week, Attempt(channel.id, a_minute_ago))
    try:
        view = await render(announcement_message(result))
        await channel.send(view=view, allowed_mentions=NOBODY, nonce=f"{week.starts}-{guild.id % 10**12}")
    except discord.HTTPException as error:
        if failures.may_pass(error):
            raise
        log.warning("A week of server %d could not be announced: %s", guild.id, error)
        await league.finish(db, week, Trouble.REFUSED)
    else:
        await league.finish(db, week)


def why_not(channel: object) -> Phrase | None:
    """What keeps the bot from announcing in a channel."""
    if not isinstance(channel, Channel):
        return phrase("The announcement channel no longer exists. Choose another with `/settings announce`.")
    allowed = channel.permissions_for(channel.guild.me)
    sends = allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages
    if not (allowed.view_channel and sends):
        return phrase(
            "The bot cannot post in {channel}. Give it View Channel and Send Messages there.", channel=channel.mention
        )
    return None


async def _landed_already(db: Database, guild: discord.Guild, week: Week) -> bool:
    """After a crash between the post and its record, only the channel knows. Failing that, the nonce may."""
    attempt = await league.attempted(db, week)
    channel = attempt and guild.get_channel_or_thread(attempt.channel)
    if attempt and isinstance(channel, Channel):
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in channel.history(after=discord.Object(attempt.after_message)):
                parts = str([part.to_dict() for part in message.components])
                if message.author.id == guild.me.id and mark(week) in parts:
                    return True
    return False


async def _channel_for(db: Database, guild: discord.Guild, week: Week) -> Channel | None:
    settings = await servers.settings(db, guild.id)
    chosen = guild.get_channel(settings.announce or 0)
    if isinstance(chosen, Channel) and not why_not(chosen):
        return chosen
    for played_in in (*await league.busiest_channels(db, week), *settings.channels):
        with suppress(discord.Forbidden, discord.NotFound):
            # An archived thread is not in the cache.
            channel: object = guild.get_channel_or_thread(played_in) or await guild.fetch_channel(played_in)
            if isinstance(channel, discord.Thread):
                if channel.is_private() or channel.parent is None:
                    continue
                channel = channel.parent if isinstance(channel.parent, Channel) else channel
            if (
                isinstance(channel, Channel)
                and channel.permissions_for(guild.default_role).view_channel
                and settings.welcomes(channel.id, getattr(channel, "parent_id", None))
                and not why_not(channel)
            ):
                return channel
    return None
