"""The league's caretaker. All that it has still to do is in the database, so downtime or a crash only delays it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.kit import jobs
from bot.chat.kit.pacer import Pacer
from bot.chat.kit.rate_limit import RateLimit
from bot.chat.kit.uploads import Uploads
from bot.chat.league import announcing, champion_role
from bot.chat.league.standing_board import StandingBoards
from bot.sessions.advisor import Advisor
from bot.sessions.safekeeping import Safekeeping
from bot.sessions.tables.allowances import Allowances
from bot.store.db.database import Database
from bot.store.league import closing, role_holders
from bot.store.servers import departures
from bot.tasks import Tasks

_SERVERS_A_SECOND = 4
"""Each takes a few requests, and every server's week can end at once."""


@dataclass
class Upkeep:
    """Each server's work is a task of its own, so that none waits for another or fails with it."""

    client: discord.Client
    db: Database
    allowances: Allowances
    advisor: Advisor
    boards: StandingBoards
    safekeeping: Safekeeping
    uploads: Uploads
    long_tasks: Tasks
    clock: Callable[[], float]

    def __post_init__(self) -> None:
        self._pacer, self._deleting = Pacer(_SERVERS_A_SECOND), asyncio.Lock()
        self._missed_roles = RateLimit(jobs.QUARTER_HOUR)
        self._looks_due: dict[int, bool] = {}
        """The servers that are being seen to, and whether each needs another look afterwards."""
        self.uses: set[departures.Use] = set()
        """Of the bot, since it last looked for servers that have gone."""

    async def tend(self) -> None:
        await jobs.attempt(partial(closing.close_due, self.db, self.clock()), "close the periods that are over")
        self.allowances.drop_past(self.clock())
        if not self.client.is_ready():  # Until then, the list of servers is not whole.
            return
        for present in self.client.guilds:
            self.boards.refresh(present.id)
        for guild in await closing.with_unannounced(self.db) | await role_holders.with_changes(self.db):
            if not self._available(guild):
                continue
            if guild not in self._looks_due:
                self.long_tasks.start(self._see_to(guild))
            self._looks_due[guild] = True
        await self._note_departures()

    def tend_soon(self) -> None:
        self.long_tasks.start(jobs.attempt(self.tend, "tend the league"))

    async def notice(self, member: discord.Member) -> None:
        """The bot is not told who joins. A champion who has left and come back is seen here, without their role."""
        role = role_holders.role_of(self.db, member.guild.id, member.id)
        if role and not member.get_role(role) and self._missed_roles.take((member.guild.id, member.id)):
            await jobs.attempt(partial(role_holders.check_again, self.db, member.guild.id), "note a missing role")
            self.tend_soon()

    async def _see_to(self, guild_id: int) -> None:
        work = {"announce a result": self._announce, "move the champion's role": self._move_role}
        while self._looks_due[guild_id] and (guild := self._available(guild_id)):
            await self._pacer.turn()
            self._looks_due[guild_id] = False
            for what, job in work.items():
                await jobs.attempt(partial(job, guild), what, guild_id)
        del self._looks_due[guild_id]

    async def _announce(self, guild: discord.Guild) -> None:
        for period in await closing.unannounced(self.db, guild.id):
            await self.advisor.catch_up()  # For its sharpest player.
            await announcing.announce(self.db, self.uploads, guild, period, self.clock())

    async def _move_role(self, guild: discord.Guild) -> None:
        if changes := await role_holders.due(self.db, guild.id):
            await champion_role.move(self.db, guild, changes, self.clock(), self.safekeeping)

    async def _note_departures(self) -> None:
        uses, self.uses = self.uses, set()
        present = [guild.id for guild in self.client.guilds]
        await departures.note(self.db, self.client.application_id or 0, present, uses, self.clock())
        if not self._deleting.locked():
            self.long_tasks.start(self._delete_departed())

    async def _delete_departed(self) -> None:
        async with self._deleting:
            for guild in await departures.due(self.db):
                await jobs.attempt(partial(departures.delete, self.db, guild), "delete a server's data", guild)

    def _available(self, guild_id: int) -> discord.Guild | None:
        guild = self.client.get_guild(guild_id)
        return guild if guild and not guild.unavailable else None
