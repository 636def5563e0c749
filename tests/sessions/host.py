"""Tables on a database, with a clock that the test sets and a front end that only takes notes."""

import asyncio

from bot.engine.table import commands as c
from bot.sessions.listener import Listener
from tests.store.games import HERE, tables_on


class Host(Listener):
    def __init__(self, db):
        self.db, self.now, self.in_reach = db, 1_800_000_000, True
        self.changes, self.settlements, self.endings = asyncio.Queue(), [], []
        self._open()

    def changed(self, place):
        self.changes.put_nowait(place)

    def settled(self, place):
        self.settlements.append(place)

    def ended(self, place, table_id):
        self.endings.append((place, table_id))

    def reachable(self, place):
        return self.in_reach

    def view(self):
        return self.tables.view(HERE)

    async def restart(self):
        await self.tables.stop()
        self._open()
        await self.tables.load()

    async def reach(self, deadline):
        """Set the table's timer just short of a deadline, and let it go off just after."""
        self.changes, self.now = asyncio.Queue(), deadline - 0.001
        await self.tables.apply(HERE, c.Tick())
        self.now = deadline
        await asyncio.wait_for(self.changes.get(), 10)

    def _open(self):
        self.tables = tables_on(self.db, lambda: self.now)
        self.tables.listener = self
