"""This module runs one server's league on a database, with a clock that the test moves and no Discord."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.engine.table import commands as c
from bot.league.calendar import Span
from bot.league.counting import MAIN
from bot.sessions.tables.allowances import Allowances
from bot.store.db.hashes import id_hash
from bot.store.league import boards, closing, periods, settings, titles
from bot.store.location import Location
from bot.store.people import erasure
from bot.store.people.lasting import Kind, Record
from bot.store.rounds import voids
from bot.store.servers import servers
from tests.store.games import HERE, audited_rounds, stand_alone, tables_on

CY = c.Actor(103, "Cy", "3")
DEE = c.Actor(104, "Dee", "4")
NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


class Season:
    """A season starts when the club does, on Thursday 1 January 2026 at midnight UTC."""

    def __init__(self, db, path, stack, here=HERE, now=NEW_YEAR):
        self.db = db
        self.path = path
        self.stack = stack
        self.here = here
        self.guild = here.guild
        self.now = now
        self.allowances = Allowances(db)

    @property
    def settings(self):
        return servers.settings(self.db, self.guild)

    def new_tables(self):
        """Return live tables that keep the season's time. The caller must stop them."""
        return tables_on(self.db, lambda: self.now, self.allowances)

    async def play(self, who, rounds, stake=1, rules=None):
        """Stand on each of these deals at a table on the server's terms, and then clear the table away."""
        tables = self.new_tables()
        for cards in rounds:
            self.stack(cards)
            await stand_alone(tables, who, self.here, stake, self.settings.terms(rules))
        await tables.apply_event(self.here, c.Abandon())
        await tables.clear_away(self.here)
        await tables.stop()

    async def jump(self, seconds):
        """Move the clock on, and close the periods that are then over."""
        self.now += seconds
        await closing.close_due(self.db, self.now)
        self.allowances.drop_past(self.now)

    async def choose(self, **chosen):
        """Change some of the settings. In a conversation, the change is made among friends."""

        def edit(old):
            return replace(old, **chosen)

        await settings.change(self.db, self.guild, self.now, edit, among_friends=self.here.is_conversation)

    async def forget(self, who):
        """Erase someone from the server, as if they had just asked for that."""
        record = Record(Kind.FORGOTTEN, self.guild, id_hash(self.guild, who.id), self.now)
        await erasure.erase(self.db, self.guild, who.id, record, self.now, sit_out=True)
        self.allowances.forget(self.guild, who.id)

    async def void(self, week, user=voids.EVERYONE, undo=False):
        """Void a week's results or put them back, and return how many changed."""
        return await voids.set_void(self.db, week, user, lambda: self.now, void=not undo)

    def current(self, span=Span.WEEK):
        return periods.current(self.db, self.guild, span, self.now)

    def last(self, span=Span.WEEK):
        return periods.before(self.db, self.current(span))

    async def nets(self, period, board=MAIN):
        """Return each name on one of a period's boards, with its net in counters."""
        rows = await boards.rows(self.db, boards.Board(period, board))
        return {row.name: row.net / 2 for row in rows}

    async def champions(self):
        """List the names of the weeks' champions, the latest first."""
        won = await titles.won(self.db, self.guild, Span.WEEK)
        return [name for title in won for name in title.champions.values()]

    def rounds(self):
        return audited_rounds(self.path)


def conversation(channel):
    """Return the location of the conversation that has this channel."""
    return Location(-channel, channel)
