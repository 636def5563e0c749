"""This module announces a closed week or month exactly once, and mends the announcement after a void."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

import discord

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.rendering import Rendered, only
from bot.chat.kit.uploads import Uploads
from bot.chat.league import channels
from bot.chat.league.channels import Channel
from bot.chat.league.messages.announcement import announcement_message, button_prefix, greeted_champions
from bot.store.db.database import Database
from bot.store.league import closing, results, standing_boards
from bot.store.league.closing import Announcement, Trouble
from bot.store.league.periods import Period
from bot.store.league.results import Result
from bot.store.people import exclusions
from bot.store.servers import servers

PATIENCE_SECONDS = 24 * 60 * 60
"""An announcement that cannot be posted is given up this long after its period closed."""
_MOST_MESSAGES_SEARCHED = 1000
_PostOrEdit = Callable[[list[int], Rendered], Awaitable[discord.Message]]
"""Such a function is given the users to mention and the rendered announcement, and shows it in Discord."""


async def announce(db: Database, uploads: Uploads, guild: discord.Guild, period: Period, now: float) -> None:
    """Post, mend or take down a period's announcement. If Discord fails, this raises and the work is still due.

    An announcement that is refused, or has nowhere to go, is noted for the admins at once and given up after a day.
    """
    stored = await closing.announcement(db, period)
    announcement = await _with_any_lost_message(db, guild, period, stored)
    result = await results.of(db, period)
    too_late = now > await closing.closed_at(db, period) + PATIENCE_SECONDS
    channel = None
    if result and not announcement.message:
        channel = await channel_for(db, guild, period)
        if not channel:
            await closing.note_announcement(db, period, announcement, Trouble.NOWHERE, done=too_late)
            return
        announcement = await _note_attempt(db, period, announcement, channel)
    try:
        if channel and result:
            post = partial(_post, channel, period, announcement.revision)
            message_id = await _send(db, uploads, channel, result, now, post)
            announcement = announcement._replace(message=message_id)
        elif announcement.message:
            announcement = await _mend(db, uploads, guild, announcement, result, now)
    except discord.HTTPException as error:
        if not failures.is_temporary(error):
            await closing.note_announcement(db, period, announcement, Trouble.REFUSED, done=too_late)
        raise
    await closing.note_announcement(db, period, announcement, done=True)


async def _note_attempt(db: Database, period: Period, announcement: Announcement, channel: Channel) -> Announcement:
    """Store where and when a post is about to be tried, so that it can be found after a crash."""
    a_minute_ago = discord.utils.time_snowflake(discord.utils.utcnow() - timedelta(minutes=1))
    attempt = Announcement(announcement.revision, channel.id, announcement.after_message or a_minute_ago, None)
    trouble = await closing.trouble(db, period)
    await closing.note_announcement(db, period, attempt, trouble, done=False)
    return attempt


async def _mend(
    db: Database, uploads: Uploads, guild: discord.Guild, announcement: Announcement, result: Result | None, now: float
) -> Announcement:
    """Edit a posted announcement to show the result, or delete it if no result is left. Return how it then stands."""
    channel = await channels.find(guild, announcement.channel or 0)
    if channel:
        posted = channel.get_partial_message(announcement.message or 0)
        with failures.unless_deleted():  # Whoever deleted the message does not want it back.
            if result:
                await _send(db, uploads, channel, result, now, partial(_edit, posted))
            else:
                await posted.delete()
    return announcement if result else Announcement(announcement.revision, None, None, None)


async def _send(
    db: Database, uploads: Uploads, channel: Channel, result: Result, now: float, post_or_edit: _PostOrEdit
) -> int:
    """Build a result's announcement, post or edit it, and return its message's id.

    A champion who is on a break is named but not mentioned, so as not to call them back.
    """
    guild = channel.guild
    mentioned = [user for user in greeted_champions(result) if exclusions.until(db, guild.id, user) <= now]
    audience = audiences.channel_in(db, guild.id, may_attach=channel.permissions_for(guild.me).attach_files)
    message = announcement_message(result, mentioned)
    sent = await uploads.send(message, audience, partial(post_or_edit, mentioned), can_wait=True)
    return sent.id


async def _post(
    channel: Channel, period: Period, revision: int, mentioned: list[int], view: Rendered
) -> discord.Message:
    """Post an announcement. A revised announcement, which a void has brought about, pings nobody."""
    nonce = f"{period.span[0]}{period.starts}-{revision % 100}-{channel.guild.id % 10**9}"
    pinged = [] if revision else mentioned
    return await channel.send(**view.as_post(), allowed_mentions=only(pinged), nonce=nonce)


async def _edit(posted: discord.PartialMessage, _: list[int], view: Rendered) -> discord.Message:
    return await posted.edit(**view.as_edit())


async def _with_any_lost_message(
    db: Database, guild: discord.Guild, period: Period, announcement: Announcement
) -> Announcement:
    """Return an announcement with its message filled in, if Discord has a post that the database lacks.

    The database may lack the post after a crash or a restore.
    """
    if announcement.message:
        return announcement
    for channel_id, after in await _places_to_search(db, guild, period, announcement):
        channel = await channels.find(guild, channel_id)
        message_id = await _search(channel, period, after) if channel else None
        if channel and message_id:
            return announcement._replace(channel=channel.id, message=message_id)
    return announcement


async def _places_to_search(
    db: Database, guild: discord.Guild, period: Period, announcement: Announcement
) -> list[tuple[int, int]]:
    """List each channel that may hold a lost announcement, with the message id after which to look."""
    places = []
    if announcement.channel and announcement.after_message:
        places.append((announcement.channel, announcement.after_message))
    if await closing.ended_before_a_restore(db, period):
        period_end = discord.utils.time_snowflake(datetime.fromtimestamp(period.ends, UTC))
        likely = [servers.settings(db, guild.id).announce, *await _candidates(db, guild, period)]
        if guild.system_channel:
            likely.append(guild.system_channel.id)
        places += [(channel_id, period_end) for channel_id in dict.fromkeys(likely) if channel_id]
    return places


async def _search(channel: Channel, period: Period, after: int) -> int | None:
    """Return the id of the bot's announcement of a period in a channel, which is known by its button's id."""
    with suppress(discord.Forbidden, discord.NotFound):
        async for message in channel.history(after=discord.Object(after), limit=_MOST_MESSAGES_SEARCHED):
            parts = str([part.to_dict() for part in message.components])
            if message.author.id == channel.guild.me.id and button_prefix(period) in parts:
                return message.id
    return None


async def _candidates(db: Database, guild: discord.Guild, period: Period) -> list[int]:
    """List where an announcement may go if no channel is chosen, best first. A thread stands for its channel."""
    board = (await standing_boards.load(db)).get(guild.id)
    played_in = await closing.busiest_channels(db, period)
    wanted = list(played_in)
    if board:
        wanted.append(board.channel)
    wanted += servers.settings(db, guild.id).channels
    found = []
    for candidate in wanted:
        channel = await channels.find(guild, candidate)
        if channel is None and candidate in played_in and guild.system_channel:
            # The channel has been deleted, so the system channel joins the end of the list that this loop is reading.
            wanted.append(guild.system_channel.id)
        if not isinstance(channel, discord.Thread):
            found.append(candidate)
        elif channel.parent and not channel.is_private():
            found.append(channel.parent.id if isinstance(channel.parent, Channel) else candidate)
    return found


async def channel_for(db: Database, guild: discord.Guild, period: Period) -> Channel | None:
    """Return the channel where a period's result goes, or None if there is nowhere to post it.

    The channel that the admins chose comes first. Any other must be public, and one where the bot may be seen.
    """
    settings = servers.settings(db, guild.id)
    chosen = await channels.find(guild, settings.announce) if settings.announce else None
    if not channels.why_cannot_post(chosen):
        return chosen
    for candidate in await _candidates(db, guild, period):
        channel = await channels.find(guild, candidate)
        if (
            channel
            and channel.permissions_for(guild.default_role).view_channel
            and settings.welcomes(channel.id, getattr(channel, "parent_id", None))
            and not channels.why_cannot_post(channel)
        ):
            return channel
    return None
