"""Calling each server's weekly cup. One whose time passes while the bot is down is skipped."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.cup.display import CupDisplay
from bot.chat.kit.deliveries import Delivery
from bot.chat.kit.outbox import Outbox
from bot.chat.league import channels
from bot.engine.cup.flow import LATEST_WEEKLY_SECONDS
from bot.engine.refusal import Refused
from bot.language.phrases import Phrase, phrase
from bot.league.settings import ServerSettings
from bot.sessions.cups.cups import Cups
from bot.store.cups import cups as stored
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.servers import servers

AHEAD_SECONDS = 10 * 60


@dataclass(frozen=True)
class WeeklyCups:
    outbox: Outbox
    db: Database
    cups: Cups
    display: CupDisplay
    clock: Callable[[], float]

    async def call_all_due(self) -> None:
        for guild in self.outbox.client.guilds:
            self.call_if_due(guild.id)

    def call_if_due(self, guild: int) -> None:
        starts = servers.settings(self.db, guild).next_cup(self.clock())
        if starts and starts - self.clock() <= AHEAD_SECONDS:
            call = partial(self._call, guild, starts)
            is_of_use = partial(self._is_still_wanted, guild, starts)
            self.outbox.deliveries.start(Delivery("call a weekly cup", guild, call, is_of_use))

    def _is_still_wanted(self, guild: int, starts: int) -> bool:
        is_still_set = servers.settings(self.db, guild).next_cup(starts - 1) == starts
        in_time = self.clock() < starts + LATEST_WEEKLY_SECONDS
        return is_still_set and in_time and not stored.was_called(self.db, guild, starts)

    async def _call(self, guild_id: int, starts: int) -> None:
        guild = self.outbox.client.get_guild(guild_id)
        settings = servers.settings(self.db, guild_id)
        if not (guild and settings.weekly_cup):
            return
        if guild.unavailable:
            raise Refused("Discord says that the server is unavailable.")
        if problem := await why_not(guild, settings):
            raise Refused(problem)
        here = Location(guild_id, settings.weekly_cup.channel)
        cup, _ = await self.cups.call(here, settings.cup_terms(), None, starts)
        self.display.message_of(here, cup).refresh()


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
