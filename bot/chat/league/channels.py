"""This module finds a server's channels, and tells whether the bot can post in them unasked."""

from contextlib import suppress

import discord

from bot.language.phrases import Phrase, phrase

Chat = discord.TextChannel | discord.VoiceChannel | discord.StageChannel
Channel = Chat | discord.Thread
GONE = phrase("That channel no longer exists, or the bot cannot see it. Choose another.")


async def find(guild: discord.Guild, channel_id: int) -> Channel | None:
    """Return a channel or thread that holds messages, or None if it is gone, hidden or of another kind.

    An archived thread is not in the cache, so Discord is asked for whatever the cache lacks.
    """
    with suppress(discord.Forbidden, discord.NotFound):
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        return channel if isinstance(channel, Channel) else None
    return None


def why_cannot_post(channel: Channel | None) -> Phrase | None:
    """Say what keeps the bot from posting in a channel, or return None if nothing does."""
    if channel is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return GONE
    allowed = channel.permissions_for(channel.guild.me)
    if isinstance(channel, discord.Thread) and channel.locked and not allowed.manage_threads:
        return phrase("{channel} is locked, so the bot cannot post there. Unlock it.", channel=channel.mention)
    if not _allows_posting(channel, allowed):
        return phrase(
            "The bot cannot post in {channel}. Give it View Channel and Send Messages there.", channel=channel.mention
        )
    return None


def lets_the_bot_post(interaction: discord.Interaction) -> bool:
    """Tell whether the bot may post unasked in the channel that an interaction comes from."""
    return _allows_posting(interaction.channel, interaction.app_permissions)


def _allows_posting(channel: object, allowed: discord.Permissions) -> bool:
    sends = allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages
    return allowed.view_channel and sends
