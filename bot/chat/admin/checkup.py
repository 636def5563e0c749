"""This module reports on a server's settings, and finds whatever keeps them from working."""

from dataclasses import replace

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
    """Gather the settings of the server that a request came from, with the problems that each has."""
    db = changes.db
    now = changes.clock()
    # The origin is worked out afresh, since the language may just have changed.
    origin = audiences.origin_of(db, reply.interaction)
    settings = servers.settings(db, origin.guild)
    basics = Report(
        settings=settings,
        now=now,
        week=periods.current(db, origin.guild, Span.WEEK, now),
        venue=origin.venue,
        language=origin.channel.language_code,
        channels=list(settings.channels),
        removed=await players.removed(db, origin.guild),
    )
    if not origin.venue.has_bot:
        invite = None if origin.here.is_conversation else invite_link(reply.interaction.application_id)
        return replace(basics, invite=invite)
    guild = reply.server
    return replace(
        basics,
        board=changes.boards.channel_of(origin.guild),
        channels=[channel for channel in settings.channels if guild.get_channel(channel)],
        problems=await _problems(db, guild, settings, changes.boards),
        next_cup=cup_times.next_to_call(db, guild.id, now),
        waiting_cup=cup_times.waiting(db, guild.id),
    )


async def _problems(
    db: Database, guild: discord.Guild, settings: ServerSettings, boards: StandingBoards
) -> dict[Setting, list[Phrase]]:
    """List the problems of each setting that depends on the server's channels, roles and permissions."""
    found: dict[Setting, list[Phrase | None]] = {
        Setting.BOARD: [await _board_problem(guild, boards)],
        Setting.ANNOUNCE: await _announcement_problems(db, guild, settings),
        Setting.CHAMPION: await _champion_role_problems(db, guild, settings),
        Setting.CUP: await _weekly_cup_problems(db, guild, settings),
    }
    return {setting: [problem for problem in problems if problem] for setting, problems in found.items()}


async def _announcement_problems(db: Database, guild: discord.Guild, settings: ServerSettings) -> list[Phrase | None]:
    problems = []
    if settings.announce:
        problems.append(channels.why_cannot_post(await channels.find(guild, settings.announce)))
    problems.append(await _why_unannounced(db, guild.id))
    return problems


async def _champion_role_problems(db: Database, guild: discord.Guild, settings: ServerSettings) -> list[Phrase | None]:
    problems = []
    if settings.champion_role:
        problems.append(await champion_role.why_not(guild, settings.champion_role))
        problems.append(champion_role.hidden_channels_warning(guild))
    if await role_holders.refused(db, guild.id):
        problems.append(champion_role.REFUSED)
    return problems


async def _weekly_cup_problems(db: Database, guild: discord.Guild, settings: ServerSettings) -> list[Phrase | None]:
    problems = [
        await weekly.why_cannot_be_held(guild, settings) or await _why_no_cup_was_posted(db, guild.id, settings)
    ]
    if settings.weekly_cup and settings.weekly_cup.role:
        problems.append(weekly.why_unmentioned(await roles.find(guild, settings.weekly_cup.role)))
    return problems


async def _board_problem(guild: discord.Guild, boards: StandingBoards) -> Phrase | None:
    """Say why the standing board cannot be posted, or that it is unpinned though the bot may pin it."""
    channel_id = boards.channel_of(guild.id)
    if not channel_id:
        return None
    channel = await channels.find(guild, channel_id)
    if problem := channels.why_cannot_post(channel):
        return problem
    may_pin = channel is not None and channel.permissions_for(guild.me).pin_messages
    if may_pin and await boards.is_pinned(guild.id) is False:
        return phrase("The leaderboard is not pinned. If its channel has too many pins, unpin one, and then pin it.")
    return None


async def _why_no_cup_was_posted(db: Database, guild: int, settings: ServerSettings) -> Phrase | None:
    """Say that Discord refused the last weekly cup's post, unless the cup has moved to another channel since."""
    channel = await postings.channel_of_unposted_weekly(db, guild)
    if settings.weekly_cup and settings.weekly_cup.channel == channel:
        return phrase("The last cup was not held: Discord refused the post in {channel}.", channel=f"<#{channel}>")
    return None


async def _why_unannounced(db: Database, guild: int) -> Phrase | None:
    """Say why the last finished week was not announced, or return None if nothing went wrong."""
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
