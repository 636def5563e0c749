"""Finding what stands in the way of a server's settings."""

import discord

from bot.chat.league import champion_role, channels
from bot.chat.messages.settings import Report
from bot.phrases import Phrase, phrase
from bot.store import crowns, league, people, servers, standing_boards, weeks
from bot.store.database import Database
from bot.store.league import Trouble


async def report(db: Database, guild: discord.Guild, now: float) -> Report:
    settings = await servers.settings(db, guild.id)
    posting = [
        channels.why_not(await channels.find(guild, settings.announce)) if settings.announce else None,
        await _why_unannounced(db, guild.id),
    ]
    crowning = [
        champion_role.why_not(guild, settings.champion_role) if settings.champion_role else None,
        champion_role.unchecked(guild) if settings.champion_role else None,
        champion_role.REFUSED if await crowns.refused(db, guild.id) else None,
    ]
    board = (await standing_boards.load(db)).get(guild.id)
    unpainted = board and channels.why_not(await channels.find(guild, board.channel))
    week, removed = await weeks.present(db, guild.id, now), await people.removed(db, guild.id)
    welcome = [channel for channel in settings.channels if guild.get_channel(channel)]
    problems = list(filter(None, [*posting, unpainted, *crowning]))
    return Report(settings, now, week, welcome, removed, board and board.channel, problems)


async def _why_unannounced(db: Database, guild: int) -> Phrase | None:
    match await league.last_trouble(db, guild):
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
