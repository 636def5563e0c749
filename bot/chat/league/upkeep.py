"""This module does the league's regular work, such as closing periods and announcing their results.

All that is still to be done is in the database, so downtime or a crash only delays it.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.kit import jobs
from bot.chat.kit.deliveries import Delivery
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rate_limit import RateLimit
from bot.chat.league import announcing, champion_role
from bot.chat.league.daily_post import post_if_due
from bot.chat.league.standing_board import StandingBoards
from bot.sessions.advisor import Advisor
from bot.sessions.safekeeping import Safekeeping
from bot.sessions.tables.allowances import Allowances
from bot.store.db.database import Database
from bot.store.league import closing, daily_posts, role_holders
from bot.store.people import exclusions
from bot.store.servers import departures
from bot.tasks import Tasks


@dataclass
class Upkeep:
    """The upkeep runs each server's work as a task of its own, so that no server waits for another or fails with it."""

    outbox: Outbox
    db: Database
    allowances: Allowances
    advisor: Advisor
    boards: StandingBoards
    safekeeping: Safekeeping
    long_tasks: Tasks
    clock: Callable[[], float]

    def __post_init__(self) -> None:
        self.client = self.outbox.client
        self._deleting = asyncio.Lock()
        self._missed_roles = RateLimit(jobs.QUARTER_HOUR)
        self._last_checked_at = self.clock()
        """This is when the bot last looked for servers that it has left."""
        self.discord_time = 0.0
        """This is when the last interaction was made, by Discord's clock."""

    async def tend(self) -> None:
        """Close the periods that are over, drop what has expired, and start whatever work is due in Discord."""
        await jobs.attempt(partial(closing.close_due, self.db, self.clock()), "close the periods that are over")
        self.allowances.drop_past(self.clock())
        await jobs.attempt(partial(exclusions.drop_ended_breaks, self.db, self.discord_time), "drop ended breaks")
        if not self.client.is_ready():  # Until the client is ready, its list of servers is not whole.
            return
        deliveries = self.outbox.deliveries
        for guild in self.client.guilds:
            self.boards.refresh(guild.id)
            if not guild.unavailable and await daily_posts.due(self.db, guild.id, self.clock()):
                post = partial(post_if_due, self.outbox, self.db, guild, self.clock)
                deliveries.start(Delivery("post yesterday's result", guild.id, post))
        for guild_id in await closing.with_unannounced(self.db):
            if self._available_guild(guild_id):
                deliveries.start(Delivery("announce a result", guild_id, partial(self._announce, guild_id)))
        for guild_id in await role_holders.with_changes(self.db):
            if self._available_guild(guild_id):
                deliveries.start(Delivery("move the champion's role", guild_id, partial(self._move_role, guild_id)))
        await self._note_departures()

    def tend_soon(self) -> None:
        """Start `tend` in the background."""
        self.long_tasks.start(jobs.attempt(self.tend, "tend the league"))

    async def restore_missing_role(self, member: discord.Member) -> None:
        """Have the champion's role given again if this member should have it and does not.

        The bot is not told who joins a server, so a champion who has left and come back is first seen here.
        """
        role = role_holders.role_of(self.db, member.guild.id, member.id)
        if not role or member.get_role(role):
            return
        if self._missed_roles.take((member.guild.id, member.id)):
            await jobs.attempt(partial(role_holders.check_again, self.db, member.guild.id), "note a missing role")
            self.tend_soon()

    async def _announce(self, guild_id: int) -> None:
        """Post or mend each announcement that is due in a server, passing over any that is old news."""
        if guild := self._available_guild(guild_id):
            await closing.pass_over_old_news(self.db, guild_id, self.clock())
            for period in await closing.unannounced(self.db, guild_id):
                await self.advisor.grade_waiting()  # The grades decide who was the sharpest player.
                await announcing.announce(self.db, self.outbox.uploads, guild, period, self.clock())

    async def _move_role(self, guild_id: int) -> None:
        guild = self._available_guild(guild_id)
        if not guild:
            return
        changes = await role_holders.changes_due(self.db, guild_id)
        if changes:
            await champion_role.move(self.db, guild, changes, self.clock(), self.safekeeping)

    async def _note_departures(self) -> None:
        """Note which servers the bot has left, and start deleting the data of those whose time is up."""
        present = [guild.id for guild in self.client.guilds]
        now = self.clock()
        await departures.note_absences(self.db, self.client.application_id or 0, present, self._last_checked_at, now)
        self._last_checked_at = now
        if not self._deleting.locked():
            self.long_tasks.start(self._delete_departed())

    async def _delete_departed(self) -> None:
        async with self._deleting:
            for guild in await departures.due(self.db):
                await jobs.attempt(partial(departures.delete, self.db, guild), "delete a server's data", guild)
        # Saving drops the deleted servers' role holders from the lists of lasting records too.
        await self.safekeeping.save()

    def _available_guild(self, guild_id: int) -> discord.Guild | None:
        """Return a server, unless the bot is not in it or it is having an outage."""
        guild = self.client.get_guild(guild_id)
        return guild if guild and not guild.unavailable else None
