"""Announcing a closed week or month once, and mending the announcement after a void."""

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
from bot.chat.league.messages.announcement import announcement_message, button_prefix, greeted
from bot.store.db.database import Database
from bot.store.league import closing, results, standing_boards
from bot.store.league.closing import Announcement, Trouble
from bot.store.league.periods import Period
from bot.store.league.results import Result
from bot.store.people import exclusions
from bot.store.servers import servers

PATIENCE_SECONDS = 24 * 60 * 60
_MOST_SEARCHED = 1000
_Way = Callable[[list[int], Rendered], Awaitable[discord.Message]]


async def announce(db: Database, uploads: Uploads, guild: discord.Guild, period: Period, now: float) -> None:
    """Post, mend or take down a period's announcement. It raises if Discord fails, and is then still to be done.

    One that is refused, or has nowhere to go, is noted for the admins at once and given up after a day.
    """
    made = await _found(db, guild, period, await closing.announcement(db, period))
    result = await results.of(db, period)
    too_late = now > await closing.closed_at(db, period) + PATIENCE_SECONDS
    channel = await channel_for(db, guild, period) if result and not made.message else None
    if channel:
        a_minute_ago = discord.utils.time_snowflake(discord.utils.utcnow() - timedelta(minutes=1))
        made = Announcement(made.revision, channel.id, made.after_message or a_minute_ago, None)
        await closing.note_announcement(db, period, made, await closing.trouble(db, period), done=False)
    elif result and not made.message:
        await closing.note_announcement(db, period, made, Trouble.NOWHERE, done=too_late)
        return
    try:
        if channel and result:
            posting = partial(_post, channel, period, made.revision)
            made = made._replace(message=await _send(db, uploads, channel, result, now, posting))
        elif made.message:
            made = await _mend(db, uploads, guild, made, result, now)
    except discord.HTTPException as error:
        if not failures.may_pass(error):
            await closing.note_announcement(db, period, made, Trouble.REFUSED, done=too_late)
        raise
    await closing.note_announcement(db, period, made, done=True)


async def _mend(
    db: Database, uploads: Uploads, guild: discord.Guild, made: Announcement, result: Result | None, now: float
) -> Announcement:
    if channel := await channels.find(guild, made.channel or 0):
        posted = channel.get_partial_message(made.message or 0)
        with failures.unless_deleted():  # Whoever deleted it does not want it back.
            await (_send(db, uploads, channel, result, now, partial(_edit, posted)) if result else posted.delete())
    return made if result else Announcement(made.revision, None, None, None)


async def _send(db: Database, uploads: Uploads, channel: Channel, result: Result, now: float, way: _Way) -> int:
    """A champion who is on a break is named, and not called back."""
    guild = channel.guild
    mentioned = [user for user in greeted(result) if exclusions.until(db, guild.id, user) <= now]
    audience = audiences.channel_in(db, guild.id, may_attach=channel.permissions_for(guild.me).attach_files)
    sent = await uploads.send(announcement_message(result, mentioned), audience, partial(way, mentioned), can_wait=True)
    return sent.id


async def _post(
    channel: Channel, period: Period, revision: int, mentioned: list[int], view: Rendered
) -> discord.Message:
    """One that a void has brought about pings nobody."""
    nonce = f"{period.span[0]}{period.starts}-{revision % 100}-{channel.guild.id % 10**9}"
    return await channel.send(**view.as_post(), allowed_mentions=only([] if revision else mentioned), nonce=nonce)


async def _edit(posted: discord.PartialMessage, _: list[int], view: Rendered) -> discord.Message:
    return await posted.edit(**view.as_edit())


async def _found(db: Database, guild: discord.Guild, period: Period, made: Announcement) -> Announcement:
    """Look for an announcement that the database lacks, as it may after a crash or a restore."""
    if made.message:
        return made
    places = [(made.channel, made.after_message)] if made.channel and made.after_message else []
    if await closing.ended_before_a_restore(db, period):
        its_end = discord.utils.time_snowflake(datetime.fromtimestamp(period.ends, UTC))
        likely = [servers.settings(db, guild.id).announce, *await _candidates(db, guild, period)]
        likely.append(guild.system_channel.id if guild.system_channel else None)
        places += [(channel_id, its_end) for channel_id in dict.fromkeys(likely) if channel_id]
    for channel_id, after in places:
        if (channel := await channels.find(guild, channel_id)) and (message := await _search(channel, period, after)):
            return made._replace(channel=channel.id, message=message)
    return made


async def _search(channel: Channel, period: Period, after: int) -> int | None:
    with suppress(discord.Forbidden, discord.NotFound):
        async for message in channel.history(after=discord.Object(after), limit=_MOST_SEARCHED):
            parts = str([part.to_dict() for part in message.components])
            if message.author.id == channel.guild.me.id and button_prefix(period) in parts:
                return message.id
    return None


async def _candidates(db: Database, guild: discord.Guild, period: Period) -> list[int]:
    """List where an announcement may go if no channel is chosen, best first. A thread stands for its channel."""
    board = (await standing_boards.load(db)).get(guild.id)
    played_in = await closing.busiest_channels(db, period)
    wanted = [*played_in, *([board.channel] if board else ()), *servers.settings(db, guild.id).channels]
    found = []
    for candidate in wanted:
        channel = await channels.find(guild, candidate)
        if channel is None and candidate in played_in and guild.system_channel:  # It has been deleted.
            wanted.append(guild.system_channel.id)
        if not isinstance(channel, discord.Thread):
            found.append(candidate)
        elif channel.parent and not channel.is_private():
            found.append(channel.parent.id if isinstance(channel.parent, Channel) else candidate)
    return found


async def channel_for(db: Database, guild: discord.Guild, period: Period) -> Channel | None:
    """Return the channel where a period's result goes, if the bot can post in any that is fit."""
    settings = servers.settings(db, guild.id)
    chosen = await channels.find(guild, settings.announce) if settings.announce else None
    if not channels.why_not(chosen):
        return chosen
    for candidate in await _candidates(db, guild, period):
        channel = await channels.find(guild, candidate)
        if (
            channel
            and channel.permissions_for(guild.default_role).view_channel
            and settings.welcomes(channel.id, getattr(channel, "parent_id", None))
            and not channels.why_not(channel)
        ):
            return channel
    return None
