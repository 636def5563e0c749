"""This module calls each server's weekly cup. A cup whose time passes while the bot is down is skipped."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat.cup.display import CupDisplay
from bot.chat.kit.deliveries import Delivery
from bot.chat.kit.jobs import QUARTER_HOUR
from bot.chat.kit.outbox import Outbox
from bot.chat.league import channels
from bot.engine.cup.flow import LATEST_WEEKLY_SECONDS
from bot.engine.refusal import Refused
from bot.language.phrases import Phrase, phrase
from bot.league.settings import ServerSettings
from bot.sessions.cups.cups import Cups
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.servers import cup_times, servers
from bot.tasks import Tasks

AHEAD_SECONDS = 10 * 60
"""A weekly cup is called this long before it starts."""


@dataclass(frozen=True)
class WeeklyCups:
    outbox: Outbox
    db: Database
    cups: Cups
    display: CupDisplay
    long_tasks: Tasks
    clock: Callable[[], float]
    _alarms: dict[int, asyncio.Task[None]] = field(default_factory=dict)
    """This holds an alarm for each server whose cup may be due before the next quarter-hourly check."""
    _held_up: dict[int, int] = field(default_factory=dict)
    """This holds, by server, the start time of a weekly cup that is waiting for another cup in its channel to end."""

    async def call_all_due(self) -> None:
        for guild in self.outbox.client.guilds:
            self.call_if_due(guild.id)

    def call_if_due(self, guild: int) -> None:
        """Call a server's weekly cup if it is due, or set an alarm if it soon will be."""
        alarm = self._alarms.pop(guild, None)
        if alarm:
            alarm.cancel()
        now = self.clock()
        starts = self._held_up.pop(guild, None) or cup_times.next_to_call(self.db, guild, now)
        if not starts:
            return
        wait = starts - AHEAD_SECONDS - now
        if wait <= 0:
            call = partial(self._call, guild, starts)
            latest = max(starts, now) + LATEST_WEEKLY_SECONDS
            is_of_use = partial(self._is_still_wanted, guild, starts, latest)
            self.outbox.deliveries.start(Delivery("call a weekly cup", guild, call, is_of_use))
        elif wait <= 2 * QUARTER_HOUR:
            self._alarms[guild] = self.long_tasks.start(self._call_after(wait, guild))

    async def _call_after(self, seconds: float, guild: int) -> None:
        await asyncio.sleep(seconds + 1)
        del self._alarms[guild]
        self.call_if_due(guild)

    def _is_still_wanted(self, guild: int, starts: int, latest: float) -> bool:
        """Tell whether the settings still ask for a cup at this time, it is not too late, and none has been called."""
        is_still_set = servers.settings(self.db, guild).next_cup(starts - 1) == starts
        return is_still_set and self.clock() < latest and not cup_times.is_taken(self.db, guild, starts)

    async def _call(self, guild_id: int, starts: int) -> None:
        """Call a server's weekly cup and post its message, or note that another cup in the channel holds it up."""
        guild = self.outbox.client.get_guild(guild_id)
        settings = servers.settings(self.db, guild_id)
        if not (guild and settings.weekly_cup):
            return
        if guild.unavailable:
            raise Refused("Discord says that the server is unavailable.")
        problem = await why_cannot_be_held(guild, settings)
        if problem:
            raise Refused(problem)
        here = Location(guild_id, settings.weekly_cup.channel)
        cup, is_new = await self.cups.call(here, settings.cup_terms(), None, starts)
        if is_new:
            self.display.message_of(here, cup).refresh()
        else:
            self._held_up[guild_id] = starts


async def why_cannot_be_held(guild: discord.Guild, settings: ServerSettings) -> Phrase | None:
    """Say what keeps a server's weekly cup from being posted, or return None if nothing does."""
    if not settings.weekly_cup:
        return None
    channel = await channels.find(guild, settings.weekly_cup.channel)
    if channel and not settings.welcomes(channel.id, getattr(channel, "parent_id", None)):
        return phrase(
            "The bot may not be seen in {channel}, so no cup can be held there. `/settings channels` changes that.",
            channel=channel.mention,
        )
    return channels.why_cannot_post(channel)


def why_unmentioned(role: discord.Role | None, chooser: discord.Member | None = None) -> Phrase | None:
    """Say why the weekly cup cannot mention a role, or return None if it can.

    The bot mentions no role that the `chooser`, who is the admin setting it, could not mention themselves.
    """
    if role is None or role.is_default():
        return phrase(
            "The weekly cup can mention only a role that exists, and not everyone. Choose one with `/settings cup`."
        )
    members = [member for member in (role.guild.me, chooser) if member]
    if role.mentionable or all(member.guild_permissions.mention_everyone for member in members):
        return None
    return phrase("{role} cannot be mentioned. In that role's settings, allow anyone to mention it.", role=role.mention)
