"""A cup with no Discord, in virtual time."""

import asyncio
import time
from contextlib import asynccontextmanager

from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.sessions.cups.cups import Cups
from bot.sessions.sight import loop_now
from bot.store.db.database import Database
from tests.store.games import HERE, HOME, InView, tables_on


@asynccontextmanager
async def open_night(db_path):
    db = await Database.open(db_path)
    night = Night(db)
    watching = asyncio.create_task(night.tables.wakefulness.watch())
    try:
        yield night
    finally:
        watching.cancel()
        await night.cups.stop()
        await night.tables.stop()
        await db.close()


class Night:
    def __init__(self, db):
        self.db = db
        self.tables = tables_on(db, time.time)
        self.tables.sight = self.sight = InView()
        self.changes = 0
        self.cups = Cups(db, self.tables, time.time, when_changed=self._note)

    def _note(self, here, cup):
        self.cup = cup
        self.changes += 1

    async def call(self, entrants):
        self.people = [c.Actor(100 + number, f"P{number}", str(number)) for number in range(entrants)]
        self.cup, _ = await self.cups.call(HERE, HOME, self.people[0], time.time() + 180)
        for person in self.people:
            await self.cups.join(HERE, self.cup.id, person)

    async def start(self, entrants):
        await self.call(entrants)
        await self.cups.start(HERE, self.cup.id, self.people[0])

    def heat_of(self, person):
        return HERE.heat(self.cup.id, person.id)

    @property
    def final(self):
        return HERE.final(self.cup.id)

    async def hands(self, person, count, stake=1):
        """Stand on so many hands of a heat."""
        for _ in range(count):
            await self._hand(self.heat_of(person), {person: stake})

    async def final_hand(self, stakes):
        await self._hand(self.final, stakes)

    async def _hand(self, location, stakes):
        for person, stake in stakes.items():
            await self.tables.request(location, c.Stake(person, stake))
        while any(seat.next_stake is not None for seat in self.tables.registry.view(location).seats):  # noqa: ASYNC110
            await asyncio.sleep(1)
        for person in stakes:
            if any(seat.id == person.id for seat in self.tables.registry.view(location).asked):
                await self.tables.request(location, c.Play(person, Move.STAND))

    async def hide(self, location, seconds):
        """Let so long go by in which a table, or the cup's own message, cannot be shown."""
        self.sight.since[location] = None
        await asyncio.sleep(seconds)
        self.sight.since[location] = loop_now()
