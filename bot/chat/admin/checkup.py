"""Finding what stands in the way of a server's settings."""

import discord

from bot.chat.admin.messages.settings import Report
from bot.chat.cup import weekly
from bot.chat.kit.invite import invite_link
from bot.chat.kit.replies import Reply
from bot.chat.league import champion_role, channels
from bot.language.phrases import Phrase, phrase
from bot.league.calendar import Span
from bot.league.settings import ServerSettings
from bot.store.db.database import Database
from bot.store.league import closing, periods, role_holders, standing_boards
from bot.store.league.closing import Trouble
from bot.store.people import players
from bot.store.servers import servers


async def report(db: Database, reply: Reply, now: float) -> Report:
    origin, settings = reply.origin, servers.settings(db, reply.origin.guild)
    week, removed = periods.present(db, origin.guild, Span.WEEK, now), await players.removed(db, origin.guild)
    if not origin.venue.has_bot:
        invite = None if origin.here.is_conversation else invite_link(reply.interaction.application_id)
        return Report(settings, now, week, origin.venue, list(settings.channels), removed, invite=invite)
    guild, board = reply.server, (await standing_boards.load(db)).get(origin.guild)
    welcome = [channel for channel in settings.channels if guild.get_channel(channel)]
    problems = await _problems(db, guild, settings, board and board.channel)
    return Report(settings, now, week, origin.venue, welcome, removed, board and board.channel, problems)


async def _problems(db: Database, guild: discord.Guild, settings: ServerSettings, board: int | None) -> list[Phrase]:
    posting = [
        channels.why_not(await channels.find(guild, settings.announce)) if settings.announce else None,
        await _why_unannounced(db, guild.id),
    ]
    crowning = [
        champion_role.why_not(guild, settings.champion_role) if settings.champion_role else None,
        champion_role.unchecked(guild) if settings.champion_role else None,
        champion_role.REFUSED if await role_holders.refused(db, guild.id) else None,
    ]
    role = settings.weekly_cup and settings.weekly_cup.role
    cup = [await weekly.why_not(guild, settings), weekly.why_unmentioned(guild.get_role(role)) if role else None]
    unedited = channels.why_not(await channels.find(guild, board)) if board else None
    return list(filter(None, [*posting, unedited, *crowning, *cup]))


async def _why_unannounced(db: Database, guild: int) -> Phrase | None:
    match await closing.last_trouble(db, guild):
        case Trouble.NOWHERE, _:
            return phrase(
                "The last week was not announced: no public channel with a shared table lets the bot post. "
                "Choose one with `/settings announce`."
            )
        case Trouble.REFUSED, tried:
            return phrase(
                "The last week was not announced: Discord refused the post in {channel}.", channel=f"<#{tried}>"
            )
    return None
