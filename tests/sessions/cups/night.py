"""This module lets a test play a cup with no Discord, in virtual time."""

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
    """Yield a `Night` on this database, and stop its cups and tables afterwards."""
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
    """A night runs one cup in the channel `HERE`. `cup` is that cup as it was last reported."""

    def __init__(self, db):
        self.db = db
        self.tables = tables_on(db, time.time)
        self.tables.sight = self.sight = InView()
        self.changes = 0
        """This counts the times that the front end was told of a change to the cup."""
        self.cups = Cups(db, self.tables, time.time, when_changed=self._note_change)

    def _note_change(self, here, cup):
        self.cup = cup
        self.changes += 1

    async def call(self, entrants):
        """Call a cup that starts in three minutes, and have so many people join. The first of them is its caller."""
        self.people = [c.Actor(100 + number, f"P{number}", str(number)) for number in range(entrants)]
        self.cup, _ = await self.cups.call(HERE, HOME, self.people[0], time.time() + 180)
        for person in self.people:
            await self.cups.join(HERE, self.cup.id, person)

    async def start(self, entrants):
        """Call a cup with so many entrants, and start it at once."""
        await self.call(entrants)
        await self.cups.start(HERE, self.cup.id, self.people[0])

    async def load(self):
        """Take up the cup and its tables from the database, as the bot does when it starts."""
        await self.tables.load()
        await self.cups.load()

    def heat_of(self, person):
        return HERE.heat(self.cup.id, person.id)

    @property
    def final(self):
        return HERE.final(self.cup.id)

    async def play_heat_hands(self, person, count, stake=1):
        """Have someone stake and stand on so many hands of their heat."""
        for _ in range(count):
            await self._play_a_hand(self.heat_of(person), {person: stake})

    async def play_final_hand(self, stakes):
        """Play a hand of the final, in which each person in `stakes` stakes their amount and stands."""
        await self._play_a_hand(self.final, stakes)

    async def _play_a_hand(self, location, stakes):
        """Place each person's stake, wait for the deal, and have them stand if they are asked to move."""
        for person, stake in stakes.items():
            await self.tables.request(location, c.Stake(person, stake))
        while any(seat.next_stake is not None for seat in self.tables.registry.view(location).seats):  # noqa: ASYNC110
            await asyncio.sleep(1)
        for person in stakes:
            if any(seat.id == person.id for seat in self.tables.registry.view(location).asked):
                await self.tables.request(location, c.Play(person, Move.STAND))

    async def hide(self, location, seconds):
        """Let so many seconds pass in which a table cannot be shown. `HERE` stands for the cup's own message."""
        self.sight.since[location] = None
        await asyncio.sleep(seconds)
        self.sight.since[location] = loop_now()
