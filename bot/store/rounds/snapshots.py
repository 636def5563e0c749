"""Open tables on disk, each written in one transaction with the rounds that it has just settled."""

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
"""A field with a default can be added without raising it."""
_SAVE = """INSERT INTO tables (guild, channel, owner, cup, snapshot_version, snapshot, checksum, dealt_at)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
    ON CONFLICT DO UPDATE SET channel = ?2, snapshot_version = ?5, snapshot = ?6, checksum = ?7, dealt_at = ?8"""
STORED = "snapshot_version, CAST(snapshot AS BLOB) AS snapshot, checksum"
"""What `decode` takes. As text, one damaged byte would fail the whole query."""
_AT_LOCATION = "guild = ? AND owner = ? AND iif(owner, 0, channel) = ? AND cup = ?"
_DELETE = f"DELETE FROM tables WHERE {_AT_LOCATION}"
_KEEP_UNREADABLE = f"""INSERT INTO unreadable_tables (channel, guild, snapshot_version, snapshot)
    SELECT channel, guild, snapshot_version, snapshot FROM tables WHERE {_AT_LOCATION}"""
_Statement = tuple[str, Parameters]


class Messages(NamedTuple):
    """Where a front end is showing a table."""

    table: int | None = None
    nudge: int | None = None


class Saved(NamedTuple):
    location: Location
    table: Table | None
    """None if the snapshot could not be read."""
    messages: Messages


class Ending(NamedTuple):
    """A game at a shared table that has just ended."""

    guild: int
    table: Table
    at: float


@dataclass(frozen=True, slots=True)
class _Change:
    statements: Sequence[_Statement]
    settlements: Sequence[ledger.Settlement]
    endings: Sequence[Ending]
    written: asyncio.Future[LeagueNews | None]


def decode(version: int, snapshot: bytes, checksum: int | None) -> Table:
    """Raises ValueError for a snapshot that cannot be played on."""
    if version != SNAPSHOT_VERSION:
        raise ValueError(f"its version is {version}")
    if checksum not in (None, crc32(snapshot)):
        raise ValueError("it is not as it was written")
    try:
        table = msgspec.json.decode(snapshot, type=Table)
        view(table)  # Well-formed JSON may still name a game or a player that is not there.
    except Exception as error:
        raise ValueError(repr(error)) from error
    if table.dealt and table.dealt.dealt_at is None:
        table = replace(table, dealt=replace(table.dealt, dealt_at=table.active_at))
    return table


def saving(location: Location, table: Table) -> _Statement:
    snapshot = msgspec.json.encode(table)
    dealt_at = table.in_play.dealt_at if table.in_play else None
    return _SAVE, (*location, SNAPSHOT_VERSION, snapshot.decode(), crc32(snapshot), dealt_at)


class Snapshots:
    """Commits together whatever was queued during the last commit, so a busy bot waits for the disk no more often."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._queue: list[_Change] = []
        self._writing = False
        self._tasks = Tasks()

    async def load(self) -> list[Saved]:
        """Every table. One that cannot be read is set aside, and the others go on."""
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
        spending = [(days.SPEND, one) for one in spent]
        return await self._write(saving(location, table), *spending, settlements=settlements, endings=endings)

    async def save_messages(self, location: Location, messages: Messages) -> None:
        await self._write(
            (f"UPDATE tables SET message = ?, nudge = ? WHERE {_AT_LOCATION}", (*messages, *location.key))
        )

    async def delete(self, location: Location) -> None:
        await self._write((_DELETE, location.key))

    async def set_aside(self, location: Location) -> None:
        await self._write((_KEEP_UNREADABLE, location.key), (_DELETE, location.key))

    async def finish(self) -> None:
        await self._tasks.finish()

    async def _write(
        self, *statements: _Statement, settlements: Sequence[ledger.Settlement] = (), endings: Sequence[Ending] = ()
    ) -> LeagueNews | None:
        change = _Change(statements, settlements, endings, asyncio.get_running_loop().create_future())
        self._queue.append(change)
        if not self._writing:
            self._writing = True
            self._tasks.start(self._drain())
        return await asyncio.shield(change.written)

    async def _drain(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                await self._commit(batch)
        finally:
            self._writing = False

    async def _commit(self, batch: list[_Change]) -> None:
        try:
            news = await _execute(self._db, batch)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unsaved):
                for change in batch:  # One bad change must not fail the others.
                    await self._commit([change])
                return
            if isinstance(error, Unsaved):  # Those in the queue have waited as long.
                batch, self._queue = [*batch, *self._queue], []
            for change in batch:
                change.written.set_exception(error)
        else:
            for change, its_news in zip(batch, news, strict=True):
                change.written.set_result(its_news)


@atomic
def _execute(transaction: Transaction, batch: list[_Change]) -> list[LeagueNews | None]:
    """The news of each change's last round."""
    news = []
    for change in batch:
        for sql, parameters in change.statements:
            transaction.execute(sql, parameters)
        news.append([None, *(ledger.record(transaction, settlement) for settlement in change.settlements)][-1])
        for guild, table, at in change.endings:
            nights.record(
                transaction, nights.Game(guild, table.id, False, table.terms.rules.name, at), at_a_table(table)
            )
    return news
