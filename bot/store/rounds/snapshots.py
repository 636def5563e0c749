"""This module stores open tables. Each is written in one transaction with the rounds that it has just settled."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from bot.engine.table.state import Table
from bot.engine.table.view import view
from bot.league.news import LeagueNews
from bot.league.nights import at_a_table
from bot.store.db.database import Database, Parameters, Transaction, Unsaved, atomic
from bot.store.league import days
from bot.store.location import Location
from bot.store.people import nights
from bot.store.rounds import ledger
from bot.tasks import Tasks

log = logging.getLogger(__name__)

SNAPSHOT_VERSION = 1
"""A field with a default can be added to a snapshot without raising this version."""
_SAVE = """INSERT INTO tables (guild, channel, owner, cup, snapshot_version, snapshot, checksum, dealt_at)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
    ON CONFLICT DO UPDATE SET channel = ?2, snapshot_version = ?5, snapshot = ?6, checksum = ?7, dealt_at = ?8"""
STORED = "snapshot_version, CAST(snapshot AS BLOB) AS snapshot, checksum"
"""`decode` takes these columns. The snapshot is read as bytes, since one damaged byte of text would fail the query."""
_AT_LOCATION = "guild = ? AND owner = ? AND iif(owner, 0, channel) = ? AND cup = ?"
_DELETE = f"DELETE FROM tables WHERE {_AT_LOCATION}"
_KEEP_UNREADABLE = f"""INSERT INTO unreadable_tables (channel, guild, snapshot_version, snapshot)
    SELECT channel, guild, snapshot_version, snapshot FROM tables WHERE {_AT_LOCATION}"""
_Statement = tuple[str, Parameters]


class Messages(NamedTuple):
    """These are the ids of the messages in which a front end is showing a table."""

    table: int | None = None
    nudge: int | None = None


class Saved(NamedTuple):
    location: Location
    table: Table | None
    """The table is None if its snapshot could not be read."""
    messages: Messages


class Ending(NamedTuple):
    """An ending is a game at a shared table that has just ended."""

    guild: int
    table: Table
    at: float


@dataclass(frozen=True, slots=True)
class _Change:
    """A change is what one caller wants written, with the future on which that caller waits."""

    statements: Sequence[_Statement]
    settlements: Sequence[ledger.Settlement]
    endings: Sequence[Ending]
    written: asyncio.Future[LeagueNews | None]


def decode(version: int, snapshot: bytes, checksum: int | None) -> Table:
    """Decode a stored table, and raise `ValueError` if it cannot be played on."""
    if version != SNAPSHOT_VERSION:
        raise ValueError(f"its version is {version}")
    if checksum not in (None, crc32(snapshot)):
        raise ValueError("it is not as it was written")
    try:
        table = msgspec.json.decode(snapshot, type=Table)
        view(table)  # Well-formed JSON may still name a game or a player that is not there.
    except Exception as error:
        raise ValueError(repr(error)) from error
    if table.dealt and table.dealt.dealt_at is None:  # An older snapshot does not have the time of its deal.
        table = replace(table, dealt=replace(table.dealt, dealt_at=table.active_at))
    return table


def saving(location: Location, table: Table) -> _Statement:
    """Return the statement that saves a table, with its parameters."""
    snapshot = msgspec.json.encode(table)
    dealt_at = table.in_play.dealt_at if table.in_play else None
    return _SAVE, (*location, SNAPSHOT_VERSION, snapshot.decode(), crc32(snapshot), dealt_at)


class Snapshots:
    """This class saves and loads open tables.

    All the changes that were queued during one commit share the next, so a busy bot waits for the disk no more often.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._queue: list[_Change] = []
        self._writing = False
        self._tasks = Tasks()

    async def load(self) -> list[Saved]:
        """Load every stored table. A table that cannot be read is set aside, and the others go on."""
        saved = []
        sql = f"SELECT guild, channel, owner, cup, message, nudge, {STORED} FROM tables"
        for row in await self._db.read(sql):
            location = Location(row.guild, row.channel, row.owner, row.cup)
            try:
                table = decode(row.snapshot_version, row.snapshot, row.checksum)
            except ValueError as error:
                log.warning("The table in channel %d cannot be read and is set aside: %s", row.channel, error)
                table = None
                await self.set_aside(location)
            saved.append(Saved(location, table, Messages(row.message, row.nudge)))
        return saved

    async def save(
        self,
        location: Location,
        table: Table,
        settlements: Sequence[ledger.Settlement],
        spent: Sequence[days.Spending] = (),
        endings: Sequence[Ending] = (),
    ) -> LeagueNews | None:
        """Save a table with all that its change has brought about, and return the news of the last round settled."""
        spending = [(days.SPEND, ranked_round) for ranked_round in spent]
        return await self._write(saving(location, table), *spending, settlements=settlements, endings=endings)

    async def save_messages(self, location: Location, messages: Messages) -> None:
        sql = f"UPDATE tables SET message = ?, nudge = ? WHERE {_AT_LOCATION}"
        parameters = (*messages, *location.key)
        await self._write((sql, parameters))

    async def delete(self, location: Location) -> None:
        await self._write((_DELETE, location.key))

    async def set_aside(self, location: Location) -> None:
        """Move a table's snapshot to `unreadable_tables`, where it is kept but never loaded."""
        await self._write((_KEEP_UNREADABLE, location.key), (_DELETE, location.key))

    async def finish(self) -> None:
        """Wait until every queued change has been written, or has failed."""
        await self._tasks.finish()

    async def _write(
        self, *statements: _Statement, settlements: Sequence[ledger.Settlement] = (), endings: Sequence[Ending] = ()
    ) -> LeagueNews | None:
        """Queue a change, wait until it is on disk, and return its news. Cancelling the wait does not stop it."""
        change = _Change(statements, settlements, endings, asyncio.get_running_loop().create_future())
        self._queue.append(change)
        if not self._writing:
            self._writing = True
            self._tasks.start(self._drain())
        return await asyncio.shield(change.written)

    async def _drain(self) -> None:
        """Commit the queue, a batch at a time, until it is empty."""
        try:
            while self._queue:
                await self._commit(self._take_queue())
        finally:
            self._writing = False

    def _take_queue(self) -> list[_Change]:
        """Empty the queue, and return the changes that were in it."""
        queued = self._queue
        self._queue = []
        return queued

    async def _commit(self, batch: list[_Change]) -> None:
        """Write a batch as one transaction, and give each change's caller its news or its error."""
        try:
            news = await _execute(self._db, batch)
        except Unsaved as error:
            # The changes in the queue have waited for the disk as long as the batch has, so they fail with it.
            for change in (*batch, *self._take_queue()):
                change.written.set_exception(error)
        except Exception as error:
            if len(batch) == 1:
                batch[0].written.set_exception(error)
                return
            for change in batch:  # Each is tried alone, since one bad change must not fail the others.
                await self._commit([change])
        else:
            for change, its_news in zip(batch, news, strict=True):
                change.written.set_result(its_news)


@atomic
def _execute(transaction: Transaction, batch: list[_Change]) -> list[LeagueNews | None]:
    """Write each change, and return for each the news of its last round, or None if it settled no round."""
    news = []
    for change in batch:
        for sql, parameters in change.statements:
            transaction.execute(sql, parameters)
        last_news = None
        for settlement in change.settlements:
            last_news = ledger.record(transaction, settlement)
        news.append(last_news)
        for guild, table, at in change.endings:
            game = nights.Game(guild, table.id, is_a_cup=False, rules=table.terms.rules.name, ended_at=at)
            nights.record(transaction, game, at_a_table(table))
    return news
