"""This module runs tables on a database, with a clock that the test sets."""

import asyncio

from bot.engine.table import commands as c
from bot.sessions.sight import ALWAYS, Sight
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.listener import Listener
from tests.store.games import HERE, tables_on


class Host(Listener, Sight):
    """A host stands in for a front end, and only takes notes of what the tables tell it."""

    def __init__(self, db):
        self.db = db
        self.now = 1_800_000_000
        self.in_view = True
        self.changes = asyncio.Queue()
        self.settlements = []
        self.endings = []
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
        return ALWAYS if self.in_view else None

    def view(self):
        return self.tables.registry.view(HERE)

    async def restart(self):
        """Stop the tables, and load new ones from the database."""
        await self.tables.stop()
        self._open()
        await self.tables.load()

    async def reach(self, deadline, in_view=True):
        """Move the clock to a deadline, and wait for the table's timer to act on it."""
        self.changes = asyncio.Queue()
        self.now = deadline - 0.001
        await self.tables.apply_event(HERE, c.Tick())
        self.now = deadline
        self.in_view = in_view
        await asyncio.wait_for(self.changes.get(), 10)

    def _open(self):
        self.allowances = Allowances(self.db)
        self.tables = tables_on(self.db, lambda: self.now, self.allowances)
        self.tables.listen(self)
        self.tables.sight = self
