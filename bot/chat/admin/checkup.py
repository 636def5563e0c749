"""Finding what stands in the way of a server's settings."""

import discord

from bot.chat.admin.messages.settings import Report
from bot.chat.cup import weekly
from bot.chat.league import champion_role, channels
from bot.language.phrases import Phrase, phrase
from bot.league.calendar import Span
from bot.store.db.database import Database
from bot.store.league import closing, periods, role_holders, standing_boards
from bot.store.league.closing import Trouble
from bot.store.people import players
from bot.store.servers import servers


async def report(db: Database, guild: discord.Guild, now: float) -> Report:
    settings = servers.settings(db, guild.id)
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
    board = (await standing_boards.load(db)).get(guild.id)
    unedited = board and channels.why_not(await channels.find(guild, board.channel))
    week, removed = periods.present(db, guild.id, Span.WEEK, now), await players.removed(db, guild.id)
    welcome = [channel for channel in settings.channels if guild.get_channel(channel)]
    problems = list(filter(None, [*posting, unedited, *crowning, *cup]))
    return Report(settings, now, week, welcome, removed, board and board.channel, problems)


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
