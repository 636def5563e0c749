"""Keeping from the tables those who are barred, or on a break."""

from math import inf

from bot.engine.refusal import OnABreak, Refused
from bot.language.phrases import phrase
from bot.store.db.database import Database
from bot.store.db.hashes import id_hash
from bot.store.people import exclusions


class Door:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._bars: dict[int, dict[str, float]] = {}

    async def refresh(self, guild: int) -> None:
        """To be called once a change to a server's bars is saved."""
        self._bars[guild] = await exclusions.load(self._db, guild)

    async def excluded_until(self, guild: int, user: int) -> float:
        if guild not in self._bars:
            self._bars.setdefault(guild, await exclusions.load(self._db, guild))  # A refresh meanwhile is newer.
        return self._bars[guild].get(id_hash(guild, user), 0)

    async def check(self, guild: int, user: int, now: float) -> None:
        ends = await self.excluded_until(guild, user)
        if ends == inf:
            raise Refused(phrase("An admin has stopped you from playing in this server. Ask them to readmit you."))
        if now < ends:
            raise OnABreak(ends)
