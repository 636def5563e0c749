"""The connections of a running bot."""

import asyncio
import logging
import sqlite3
from collections import namedtuple
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from itertools import starmap
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.engine.refusal import Refused
from bot.league.settings import ServerSettings
from bot.phrases import Phrase, phrase
from bot.preferences import Preferences

log = logging.getLogger(__name__)

Parameters = Sequence[Any] | Mapping[str, Any]
Statements = Mapping[str, Iterable[Parameters]]
"""SQL, with the rows to run it for."""
LOCK_PATIENCE_SECONDS = 10
_LOG_BYTES = 8_000_000
"""What the write-ahead log shrinks to, once a long reader has let it grow."""
_WITHOUT_BEGIN = "WITH unused AS (SELECT 0) "
"""sqlite3 sends a BEGIN before any statement whose first word is INSERT, UPDATE or DELETE."""


class Unsaved(Refused):
    """The disk would not take a change."""


class Transaction:
    """Every statement goes through one lasting cursor.

    A fresh cursor would be freed on the event loop's thread, and Python then resets its cached statement, which by
    then the connection's thread may be running again.
    """

    def __init__(self, connection: aiosqlite.Connection, cursor: aiosqlite.Cursor) -> None:
        self._connection, self._cursor = connection, cursor

    async def execute(self, sql: str, parameters: Parameters = ()) -> int:
        """Returns how many rows it changed."""
        return (await self._cursor.execute(sql, parameters)).rowcount

    async def execute_all(self, statements: Statements) -> None:
        """In order. Queued together, they wake the connection's thread once."""
        await asyncio.gather(*starmap(self._cursor.executemany, statements.items()))

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, parameters))


class Database:
    """aiosqlite queues statements, not transactions, so writers take turns and readers have their own connections."""

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, cursor: aiosqlite.Cursor, readers: list[aiosqlite.Connection]
    ) -> None:
        self.path, self._writer, self._cursor, self._readers = path, writer, cursor, readers
        self._transaction, self._turn = Transaction(writer, cursor), asyncio.Lock()
        self._for_play, *self._idle = readers
        self._reading = asyncio.Semaphore(len(self._idle))
        self._failure: Unsaved | None = None
        self.settings: dict[int, ServerSettings] = {}
        """By server, once read: every deal needs them, and only this process writes them."""
        self.preferences: dict[int, dict[int, Preferences]] = {}
        """Likewise, by server and user."""

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Connect to a file that `files.prepare` has made ready."""
        writer = await aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=LOCK_PATIENCE_SECONDS)
        await writer.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            f"PRAGMA journal_size_limit = {_LOG_BYTES};"
        )
        readers = [await aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE_SECONDS) for _ in range(3)]
        for reader in readers:
            await reader.executescript("PRAGMA query_only = ON;")
            reader.row_factory = named_row  # type: ignore[assignment]
        return cls(path, writer, await writer.cursor(), readers)

    async def close(self) -> None:
        async with self._turn:
            await self._cursor.close()  # Or its statement would keep the files open.
            for connection in (*self._readers, self._writer):
                await connection.close()

    async def look_up(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """For the few rows that a move waits for. No long read shares its connection."""
        return list(await self._for_play.execute_fetchall(sql, parameters))

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        async with self._reading:
            reader = self._idle.pop()
            try:
                return list(await reader.execute_fetchall(sql, parameters))
            finally:
                self._idle.append(reader)

    async def write(self, sql: str, parameters: Parameters = ()) -> None:
        """One statement is its own transaction, which takes one trip to the writer's thread and not three."""
        async with self._writing():
            await self._transaction.execute(_WITHOUT_BEGIN + sql, parameters)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All that is written in the block is on disk when it ends, or else none of it."""
        async with self._writing():
            await self._transaction.execute("BEGIN IMMEDIATE")  # Alone, so that another's lock is waited for once.
            yield self._transaction

    async def wipe_log(self) -> None:
        """Empty the write-ahead log, where deleted rows linger. A long reader puts it off, rather than hold up play."""
        async with self._writing():
            try:
                await self._writer.executescript("PRAGMA busy_timeout = 50; PRAGMA wal_checkpoint(TRUNCATE);")
            finally:
                await self._writer.executescript(f"PRAGMA busy_timeout = {LOCK_PATIENCE_SECONDS * 1000};")

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        earlier = self._failure
        async with self._turn:
            if self._failure and self._failure is not earlier:  # This one has waited out that failure already.
                raise Unsaved(self._failure.why)
            try:
                try:
                    yield
                    if self._writer.in_transaction:
                        await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # The statement's own fault, so others may write.
                    raise
                if not self._failure:
                    log.error("The database takes no changes (%s), so moves are refused until it does", error)
                self._failure = Unsaved(_explain(error))
                raise self._failure from error
            self._failure = None


def named_row(cursor: sqlite3.Cursor, row: tuple[Any, ...]) -> Any:
    """A row whose columns are also its attributes."""
    return _row_type(cursor.description)._make(row)


@lru_cache(maxsize=256)
def _row_type(description: tuple[tuple[Any, ...], ...]) -> Any:
    return namedtuple("Row", [column[0] for column in description], rename=True)


def _explain(error: sqlite3.OperationalError) -> Phrase:
    if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
        return phrase("Another program is holding the bot's database, so nothing changed. Try again in a moment.")
    return phrase(
        "That could not be saved, so nothing changed: the bot's disk is full or failing. "
        "Tell whoever hosts it. Play goes on from here once there is room."
    )
