"""Finding what stands in the way of a server's settings."""

import discord

from bot.chat import audiences
from bot.chat.admin.changes import Changes
from bot.chat.admin.messages.settings import Report, Setting
from bot.chat.cup import weekly
from bot.chat.kit.invite import invite_link
from bot.chat.kit.replies import Reply
from bot.chat.league import champion_role, channels, roles
from bot.chat.league.standing_board import StandingBoards
from bot.language.phrases import Phrase, phrase
from bot.league.calendar import Span
from bot.league.settings import ServerSettings
from bot.store.cups import postings
from bot.store.db.database import Database
from bot.store.league import closing, periods, role_holders
from bot.store.league.closing import Trouble
from bot.store.people import players
from bot.store.servers import cup_times, servers


async def report(changes: Changes, reply: Reply) -> Report:
    db, now = changes.db, changes.clock()
    origin = audiences.origin_of(db, reply.interaction)  # Afresh, since the language may just have changed.
    settings, language = servers.settings(db, origin.guild), origin.channel.language_code
    week, removed = periods.current(db, origin.guild, Span.WEEK, now), await players.removed(db, origin.guild)
    if not origin.venue.has_bot:
        invite = None if origin.here.is_conversation else invite_link(reply.interaction.application_id)
        return Report(settings, now, week, origin.venue, language, list(settings.channels), removed, invite=invite)
    guild, board = reply.server, changes.boards.channel_of(origin.guild)
    welcome = [channel for channel in settings.channels if guild.get_channel(channel)]
    problems = await _problems(db, guild, settings, changes.boards)
    next_cup = cup_times.next_to_call(db, guild.id, now)
    cup_up = cup_times.waiting(db, guild.id)
    return Report(settings, now, week, origin.venue, language, welcome, removed, board, problems, next_cup, cup_up)


async def _problems(
    db: Database, guild: discord.Guild, settings: ServerSettings, boards: StandingBoards
) -> dict[Setting, list[Phrase]]:
    announce, role = settings.announce, settings.champion_role
    cup_role = settings.weekly_cup and settings.weekly_cup.role
    found: dict[Setting, list[Phrase | None]] = {
        Setting.BOARD: [await _what_ails_the_board(guild, boards)],
        Setting.ANNOUNCE: [
            channels.why_not(await channels.find(guild, announce)) if announce else None,
            await _why_unannounced(db, guild.id),
        ],
        Setting.CHAMPION: [
            *((await champion_role.why_not(guild, role), champion_role.unchecked(guild)) if role else ()),
            champion_role.REFUSED if await role_holders.refused(db, guild.id) else None,
        ],
        Setting.CUP: [
            await weekly.why_not(guild, settings) or await _why_no_cup_was_posted(db, guild.id, settings),
            weekly.why_unmentioned(await roles.find(guild, cup_role)) if cup_role else None,
        ],
    }
    return {setting: list(filter(None, problems)) for setting, problems in found.items()}


async def _what_ails_the_board(guild: discord.Guild, boards: StandingBoards) -> Phrase | None:
    if not (channel_id := boards.channel_of(guild.id)):
        return None
    channel = await channels.find(guild, channel_id)
    if problem := channels.why_not(channel):
        return problem
    if channel and channel.permissions_for(guild.me).pin_messages and await boards.is_pinned(guild.id) is False:
        return phrase("The leaderboard is not pinned. If its channel has too many pins, unpin one, and then pin it.")
    return None


async def _why_no_cup_was_posted(db: Database, guild: int, settings: ServerSettings) -> Phrase | None:
    channel = await postings.channel_of_unposted_weekly(db, guild)
    if settings.weekly_cup and settings.weekly_cup.channel == channel:
        return phrase("The last cup was not held: Discord refused the post in {channel}.", channel=f"<#{channel}>")
    return None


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
