"""Keeping from the tables those who are barred, or on a break."""

from math import inf

from bot.engine.refusal import OnABreak, Refused
from bot.phrases import phrase
from bot.store import bars, people
from bot.store.database import Database


class Door:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._bars: dict[int, dict[str, float]] = {}

    async def refresh(self, guild: int) -> None:
        """To be called once a change to a server's bars is saved."""
        self._bars[guild] = await bars.load(self._db, guild)

    async def check(self, guild: int, user: int, now: float) -> None:
        if guild not in self._bars:
            self._bars.setdefault(guild, await bars.load(self._db, guild))  # A refresh meanwhile is newer.
        ends = self._bars[guild].get(people.mark(guild, user), 0)
        if ends == inf:
            raise Refused(phrase("An admin has stopped you from playing in this server. Ask them to readmit you."))
        if now < ends:
            raise OnABreak(ends)
