"""Calling each server's weekly cup. One whose time passes while the bot is down is skipped."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.cup.public_display import PublicDisplay
from bot.chat.kit import jobs
from bot.chat.league import channels
from bot.language.phrases import ENGLISH, Phrase, phrase
from bot.league.settings import ServerSettings
from bot.sessions.cups.cups import Cups
from bot.store.cups import cups as stored
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.servers import servers
from bot.tasks import Tasks

log = logging.getLogger(__name__)

AHEAD_SECONDS = 10 * 60


@dataclass(frozen=True)
class WeeklyCups:
    client: discord.Client
    db: Database
    cups: Cups
    public: PublicDisplay
    long_tasks: Tasks
    clock: Callable[[], float]

    async def run(self) -> None:
        await jobs.every_quarter_hour(self._look, "call the weekly cups", lambda: self.clock() + AHEAD_SECONDS)

    def look_at(self, guild_id: int) -> None:
        """Between the regular looks: its cup may be due, and may have been kept from starting until now."""
        settings, guild = servers.settings(self.db, guild_id), self.client.get_guild(guild_id)
        starts = settings.next_cup(self.clock())
        if guild and not guild.unavailable and starts and starts - self.clock() <= AHEAD_SECONDS:
            self.long_tasks.start(jobs.attempt(partial(self._call, guild, settings, starts), "call a weekly cup"))

    async def _look(self) -> None:
        for guild in self.client.guilds:
            self.look_at(guild.id)

    async def _call(self, guild: discord.Guild, settings: ServerSettings, starts: int) -> None:
        if problem := await why_not(guild, settings):
            log.warning("The weekly cup of server %d is skipped: %s", guild.id, ENGLISH.say(problem))
        elif settings.weekly_cup and not stored.was_called(self.db, guild.id, starts):
            here = Location(guild.id, settings.weekly_cup.channel)
            cup, _ = await self.cups.call(here, settings.cup_terms(), None, starts)
            self.public.refresh(here, cup)


async def why_not(guild: discord.Guild, settings: ServerSettings) -> Phrase | None:
    """What keeps a server's weekly cup from being posted."""
    if not settings.weekly_cup:
        return None
    channel = await channels.find(guild, settings.weekly_cup.channel)
    if channel and not settings.welcomes(channel.id, getattr(channel, "parent_id", None)):
        return phrase(
            "The bot may not be seen in {channel}, so no cup can be held there. `/settings channels` changes that.",
            channel=channel.mention,
        )
    return channels.why_not(channel)


def why_unmentioned(role: discord.Role | None, chooser: discord.Member | None = None) -> Phrase | None:
    """The bot mentions nobody whom its `chooser` could not."""
    if role is None or role.is_default():
        return phrase(
            "The weekly cup can mention only a role that exists, and not everyone. Choose one with `/settings cup`."
        )
    members = filter(None, (role.guild.me, chooser))
    if role.mentionable or all(member.guild_permissions.mention_everyone for member in members):
        return None
    return phrase("{role} cannot be mentioned. In that role's settings, allow anyone to mention it.", role=role.mention)
