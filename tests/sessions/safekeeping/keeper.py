"""This module runs tables and their safekeeping with no Discord, on a database that a test can back up and restore."""

import sqlite3
from contextlib import asynccontextmanager, closing

from bot.engine.table import commands as c
from bot.league.calendar import Span
from bot.sessions import safekeeping
from bot.sessions.cups.cups import Cups
from bot.sessions.tables.allowances import Allowances
from bot.store.db.database import Database
from bot.store.league import boards, periods
from bot.store.league.closing import close_due
from bot.store.people import exclusions, lasting_lists, players
from bot.store.servers import departures
from tests.chat.club import DAY
from tests.store import copies
from tests.store.games import HERE, HOME, audited_rounds, stand_alone, tables_on
from tests.store.league.season import NEW_YEAR

APPLICATION = 7
ANN, BO, CY, DEE, ELI = (
    c.Actor(7_100_000_001 + number, name) for number, name in enumerate(("Ann", "Bo", "Cy", "Dee", "Eli"))
)
"""Their ids are long, so that a search of the database finds none of them by chance."""


@asynccontextmanager
async def open_keeper(path, stack):
    keeper = Keeper(path, stack)
    await keeper.start()
    try:
        yield keeper
    finally:
        await keeper.stop()


class Keeper:
    """A keeper does for each request what its command does. `now` is the host's clock, which the test sets."""

    def __init__(self, path, stack):
        self.path = path
        self.stack = stack
        self.now = NEW_YEAR

    def clock(self):
        return self.now

    async def start(self):
        """Open the database, make it fit to play on, and load its tables."""
        self.db = await Database.open(self.path)
        await safekeeping.recover(self.db, None, self.clock)
        self.allowances = Allowances(self.db)
        self.tables = tables_on(self.db, self.clock, self.allowances)
        cups = Cups(self.db, self.tables, self.clock)
        self.safekeeping = safekeeping.Safekeeping(self.db, self.tables, cups, self.allowances, None, self.clock)
        await self.tables.load()

    async def stop(self):
        await self.tables.stop()
        await self.db.checkpoint()
        await self.db.close()

    def back_up(self):
        return copies.back_up(self.path)

    async def restore(self, backup, by_hand=False, ruined=False):
        """Stop, put a backup in the place of a database that may be `ruined`, and start again."""
        await self.stop()
        copies.put_back(backup, self.path, by_hand=by_hand, ruined=ruined)
        await self.start()

    async def deal(self, who, cards="", location=HERE, stake=1):
        if cards:
            self.stack(cards)
        await self.tables.enter(location, HOME, c.Enter(who, stake), insist=False)

    async def play_alone(self, who, *rounds, location=HERE):
        """Have someone stand on each of these deals, and then leave."""
        for cards in rounds:
            self.stack(cards)
            await stand_alone(self.tables, who, location)
        await self.tables.request(location, c.Leave(who))

    async def forget(self, who, *guilds):
        """Forget someone in these servers, or else in the server of `HERE`."""
        asked_at = who.at or self.now
        await exclusions.drop_ended_breaks(self.db, asked_at)
        for guild in guilds or [HERE.guild]:
            await self.safekeeping.forget(guild, who.id, asked_at)
        await self.safekeeping.save()

    async def take_a_break(self, who, days, guild=HERE.guild):
        asked_at = who.at or self.now
        await exclusions.begin_break(self.db, guild, who.id, asked_at + days * DAY)
        await self.tables.shut_out(guild, asked_at)
        await self.safekeeping.save()

    async def remove(self, who, *, barred):
        await players.remove(self.db, HERE.guild, who, self.now, barred=barred)
        await self.safekeeping.save()

    async def readmit(self, who):
        await players.readmit(self.db, HERE.guild, who.id, self.now)
        await self.safekeeping.save()

    async def jump(self, seconds):
        """Move the clock on, and close the periods that have then ended."""
        self.now += seconds
        await close_due(self.db, self.now)

    async def be_removed(self):
        """Have the server of `HERE` remove the bot."""
        await departures.note_removal(self.db, APPLICATION, HERE.guild, self.now)
        await self._look_for_departures(self.now)
        await self.safekeeping.save()

    async def stay_away(self, days):
        """Find on each of so many days that no server has the bot, and delete the servers whose time is up."""
        for _ in range(days):
            last_checked_at = self.now
            self.now += DAY + 1
            await self._look_for_departures(last_checked_at)

    async def _look_for_departures(self, last_checked_at):
        await departures.note_absences(self.db, APPLICATION, [], last_checked_at, self.now)
        for guild in await departures.due(self.db):
            await departures.delete(self.db, guild)

    @property
    def week(self):
        return periods.current(self.db, HERE.guild, Span.WEEK, self.now)

    async def board(self, period=None):
        """Map each name on a period's leaderboard, or this week's, to its net in counters and its count of rounds."""
        rows = await boards.rows(self.db, boards.Board(period or self.week))
        return {row.name: (row.net / 2, row.rounds) for row in rows}

    def rounds(self):
        return audited_rounds(self.path)

    def nets(self):
        return [round_["net"] for round_ in self.rounds()]


def tables_holding(host, *traces):
    """Name the tables that hold any of these traces, in the database of a keeper or a club."""
    with closing(sqlite3.connect(host.path)) as connection:
        inserts = [line for line in connection.iterdump() if line.startswith("INSERT")]
    return {insert.split('"')[1] for insert in inserts if any(str(trace) in insert for trace in traces)}


def files_holding(host, trace):
    """Name the lists of lasting records that hold a trace, among the files of a keeper or a club."""
    lists = [lasting_lists.beside(host.path), *host.path.parent.glob("*/*.jsonl")]
    return [path.name for path in lists if str(trace) in path.read_text()]
