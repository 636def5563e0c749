"""The league's caretaker. All that it has still to do is in the database, so downtime or a crash only delays it."""

import asyncio
from collections.abc import Callable
from functools import partial

import discord

from bot.chat.kit import jobs
from bot.chat.league import announcing, champion_role
from bot.chat.league.standing_board import StandingBoards
from bot.sessions.allowances import Allowances
from bot.store import bars, crowns, league, servers
from bot.store.database import Database
from bot.store.weeks import Week
from bot.tasks import Tasks


class Upkeep:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        allowances: Allowances,
        boards: StandingBoards,
        chores: Tasks,
        clock: Callable[[], float],
    ) -> None:
        self._client, self._db, self._chores, self._clock = client, db, chores, clock
        self._allowances, self._boards = allowances, boards
        self._busy = asyncio.Lock()

    async def tend(self) -> None:
        async with self._busy:
            await league.close_due_weeks(self._db, self._clock())
            await self._allowances.drop_past(self._clock())
            await bars.drop_past(self._db, self._clock())
            if not self._client.is_ready():  # Until then, the list of servers is not whole.
                return
            await servers.note_departures(self._db, [guild.id for guild in self._client.guilds], self._clock())
            for present in self._client.guilds:
                self._boards.refresh(present.id)
            for guild_id, weeks in (await league.unannounced(self._db)).items():
                if guild := self._available(guild_id):
                    await jobs.attempt(partial(self._announce, guild, weeks), f"announce a week of server {guild_id}")
            for guild_id, changes in (await crowns.due(self._db)).items():
                if guild := self._available(guild_id):
                    crown = partial(champion_role.crown, self._db, guild, changes)
                    await jobs.attempt(crown, f"crown in server {guild_id}")

    def tend_soon(self) -> None:
        self._chores.start(jobs.attempt(self.tend, "tend the league"))

    async def _announce(self, guild: discord.Guild, weeks: list[Week]) -> None:
        for week in weeks:
            await announcing.announce(self._db, guild, week)

    def _available(self, guild_id: int) -> discord.Guild | None:
        guild = self._client.get_guild(guild_id)
        return guild if guild and not guild.unavailable else None
