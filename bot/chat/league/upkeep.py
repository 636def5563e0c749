"""The league's caretaker. All that it has still to do is in the database, so downtime or a crash only delays it."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

import discord

from bot.chat.kit import jobs as chores
from bot.chat.league import announcing
from bot.chat.league import champion_role as crowning
from bot.store import league, servers
from bot.store.weeks import Week

if TYPE_CHECKING:
    from bot.chat.client import Holecard


class League:
    def __init__(self, bot: "Holecard") -> None:
        self._bot, self._db = bot, bot.db
        self._busy = asyncio.Lock()

    async def tend(self) -> None:
        async with self._busy:
            await league.close_due_weeks(self._db, self._bot.clock())
            if not self._bot.is_ready():  # Until then, the list of servers is not whole.
                return
            await servers.take_attendance(self._db, [guild.id for guild in self._bot.guilds], self._bot.clock())
            for guild_id, weeks in (await league.unannounced(self._db)).items():
                if guild := self._available(guild_id):
                    await chores.attempt(partial(self._announce, guild, weeks), f"announce a week of server {guild_id}")
            for guild_id, changes in (await league.crowns_due(self._db)).items():
                if guild := self._available(guild_id):
                    await chores.attempt(
                        partial(crowning.crown, self._db, guild, changes), f"crown in server {guild_id}"
                    )

    def tend_soon(self) -> None:
        self._bot.chores.start(chores.attempt(self.tend, "tend the league"))

    async def _announce(self, guild: discord.Guild, weeks: list[Week]) -> None:
        for week in weeks:
            await announcing.announce(self._db, guild, week)

    def _available(self, guild_id: int) -> discord.Guild | None:
        guild = self._bot.get_guild(guild_id)
        return guild if guild and not guild.unavailable else None
