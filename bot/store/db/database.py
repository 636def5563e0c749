"""This module holds a running bot's connections to its database."""

import asyncio
import logging
import sqlite3
from collections import namedtuple
from collections.abc import Callable, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import aiosqlite

from bot.engine.refusal import Refused
from bot.language.phrases import Phrase, phrase
from bot.store.db import earlier_copies

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

Parameters = Sequence[Any] | Mapping[str, Any]
Transaction = sqlite3.Connection
"""A transaction is the writer's connection, between a BEGIN and its COMMIT."""
WRITING = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
"""Every connection that writes runs these pragmas. Without `fullfsync`, a Mac leaves a commit in its drive's cache."""
LOCK_PATIENCE_SECONDS = 10
_LOG_BYTES = 8_000_000
"""The write-ahead log shrinks to this size after a long reader has let it grow."""


class Unsaved(Refused):
    """This refusal means that the disk would not take a change."""


class Database:
    """Writes take turns on one thread, and a whole transaction is one trip to it. Reads have other connections."""

    def __init__(self, path: Path, readers: list[aiosqlite.Connection]) -> None:
        self.path = path
        self._readers = readers
        self._thread = ThreadPoolExecutor(1, "writer")
        self._writer = sqlite3.connect(
            path, timeout=LOCK_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._writer.executescript(f"{WRITING} PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = {_LOG_BYTES};")
        self._by_key = sqlite3.connect(path, isolation_level=None)
        self._idle = list(readers)
        self._reading = asyncio.Semaphore(len(self._idle))
        self._failure: Unsaved | None = None
        # These are the writer's total of changes when a checkpoint was last counted, and when one last succeeded.
        self._changes_counted = -1
        self._changes_in_file = -1

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Connect to a file that `files.prepare` has made ready."""
        readers = [await aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE_SECONDS) for _ in range(2)]
        for reader in readers:
            await reader.executescript("PRAGMA query_only = ON;")
            reader.row_factory = named_row  # type: ignore[assignment]
        return cls(path, readers)

    async def finish(self) -> None:
        """Wait for the writes that are under way, since a write that has begun goes on if its caller is cancelled."""
        await asyncio.wrap_future(self._thread.submit(lambda: None))

    async def close(self) -> None:
        self._by_key.close()
        for reader in self._readers:
            await reader.close()
        await asyncio.wrap_future(self._thread.submit(self._writer.close))
        self._thread.shutdown()

    def read_by_key(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Read a row or two by their key, on the event loop.

        Such a read takes less time than a trip to a thread, and never waits for a writer.
        """
        return self._by_key.execute(sql, parameters).fetchall()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Run a query on a reader's thread, and return rows whose columns are also their attributes."""
        async with self._reading:
            reader = self._idle.pop()
            try:
                return list(await reader.execute_fetchall(sql, parameters))
            finally:
                self._idle.append(reader)

    async def write(self, sql: str, parameters: Parameters = ()) -> int:
        """Run one statement as its own transaction, and return how many rows it changed."""
        return await self._in_turn(lambda writer: writer.execute(sql, parameters).rowcount)

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` as one transaction on the writer's thread, and return its result.

        All that it writes is on disk when this returns. If it fails, nothing is written.
        """

        def whole(writer: sqlite3.Connection) -> T:
            writer.execute("BEGIN IMMEDIATE")
            with writer:
                return work(writer)

        return await self._in_turn(whole)

    async def checkpoint(self) -> None:
        """Put all that was written into the file itself, and empty the write-ahead log, where deleted rows linger.

        A long reader or a full disk leaves that to the next call, rather than hold up play.
        """
        await asyncio.wrap_future(self._thread.submit(self._checkpoint))

    def _checkpoint(self) -> None:
        """Count and make a checkpoint unless nothing has changed. If it succeeds, copy the count beside the file."""
        writer = self._writer
        if writer.total_changes == self._changes_in_file:
            return
        writer.execute("PRAGMA busy_timeout = 50")
        with suppress(sqlite3.OperationalError, OSError):
            if writer.total_changes != self._changes_counted:
                writer.execute("UPDATE this_file SET checkpoints = checkpoints + 1")
                self._changes_counted = writer.total_changes
            blocked, *_ = writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not blocked:
                (count,) = writer.execute("SELECT checkpoints FROM this_file").fetchone()
                earlier_copies.count_file(self.path).write_text(str(count))
                self._changes_in_file = writer.total_changes
        writer.execute(f"PRAGMA busy_timeout = {LOCK_PATIENCE_SECONDS * 1000}")

    def _in_turn(self, work: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        """Queue work for the writer's thread."""
        return asyncio.wrap_future(self._thread.submit(self._attempt, work, self._failure))

    def _attempt(self, work: Callable[[sqlite3.Connection], T], failure_when_queued: Unsaved | None) -> T:
        """Do some work with the writer's connection, and raise `Unsaved` if the disk or another program prevents it."""
        # If a write failed while this work was in the queue, its caller has already waited as long as that write did.
        if self._failure and self._failure is not failure_when_queued:
            raise Unsaved(self._failure.why)
        try:
            result = work(self._writer)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # The statement is at fault, so others may still write.
                raise
            if not self._failure:
                log.error("The database takes no changes (%s), so moves are refused until it does", error)
            self._failure = Unsaved(_explain(error))
            raise self._failure from error
        self._failure = None
        return result


def atomic(
    work: Callable[Concatenate[Transaction, P], T],
) -> Callable[Concatenate[Database, P], Coroutine[Any, Any, T]]:
    """Turn a function that takes a transaction into a coroutine that takes the database and runs it as one."""

    @wraps(work)
    async def transact(db: Database, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await db.transact(lambda transaction: work(transaction, *args, **kwargs))

    return transact


def named_row(cursor: sqlite3.Cursor, row: tuple[Any, ...]) -> Any:
    """Make a row whose columns are also its attributes."""
    return _row_type(cursor.description)._make(row)


@lru_cache(maxsize=256)
def _row_type(description: tuple[tuple[Any, ...], ...]) -> Any:
    return namedtuple("Row", [column[0] for column in description], rename=True)


def _explain(error: sqlite3.OperationalError) -> Phrase:
    """Return the words that tell a player why their change could not be saved."""
    if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
        return phrase("Another program is holding the bot's database, so nothing changed. Try again in a moment.")
    return phrase(
        "That could not be saved, so nothing changed: the bot's disk is full or failing. "
        "Tell whoever hosts it. Play goes on from here once there is room."
    )
