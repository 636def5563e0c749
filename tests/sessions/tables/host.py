"""Tables on a database, with a clock that the test sets and a front end that only takes notes."""

import asyncio

from bot.engine.table import commands as c
from bot.sessions.sight import ALWAYS, Sight
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.listener import Listener
from tests.store.games import HERE, tables_on


class Host(Listener, Sight):
    def __init__(self, db):
        self.db, self.now, self.in_reach = db, 1_800_000_000, True
        self.changes, self.settlements, self.endings = asyncio.Queue(), [], []
        self._open()

    def changed(self, location):
        self.changes.put_nowait(location)

    def settled(self, location, news):
        self.settlements.append(location)

    def ended(self, location, table_id):
        self.endings.append((location, table_id))

    def renewed(self, location):
        self.changed(location)

    def table_in_view_since(self, location):
        return ALWAYS if self.in_reach else None

    def view(self):
        return self.tables.registry.view(HERE)

    async def restart(self):
        await self.tables.stop()
        self._open()
        await self.tables.load()

    async def reach(self, deadline, in_reach=True):
        """Set the table's timer just short of a deadline, and let it go off just after."""
        self.changes, self.now = asyncio.Queue(), deadline - 0.001
        await self.tables.apply_event(HERE, c.Tick())
        self.now, self.in_reach = deadline, in_reach
        await asyncio.wait_for(self.changes.get(), 10)

    def _open(self):
        self.allowances = Allowances(self.db)
        self.tables = tables_on(self.db, lambda: self.now, self.allowances)
        self.tables.listen(self)
        self.tables.sight = self
