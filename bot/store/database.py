"""The two connections of a running bot."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.engine.refusal import Refused

log = logging.getLogger(__name__)

Connection = aiosqlite.Connection
Parameters = Sequence[Any] | Mapping[str, Any]
LOCK_PATIENCE_SECONDS = 10


class Unsaved(Refused):
    """The disk would not take a change."""


class Database:
    """aiosqlite queues statements, not transactions, so writers take turns and readers have their own connection."""

    def __init__(self, path: Path, writer: Connection, reader: Connection) -> None:
        self.path, self._writer, self._reader = path, writer, reader
        self._turn = asyncio.Lock()
        self._failing = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Connect to a file that `files.prepare` has made ready."""
        writer = await aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=LOCK_PATIENCE_SECONDS)
        await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        reader = await aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE_SECONDS)
        await reader.executescript("PRAGMA query_only = ON;")
        return cls(path, writer, reader)

    async def close(self) -> None:
        async with self._turn:
            await self._reader.close()
            await self._writer.close()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return await rows(self._reader, sql, parameters)

    async def write(self, sql: str, parameters: Parameters = ()) -> None:
        async with self.transaction() as connection:
            await connection.execute(sql, parameters)

    async def wipe_log(self) -> None:
        """Empty the write-ahead log, where deleted rows linger. A long reader puts it off, rather than hold up play."""
        async with self.transaction() as connection:
            await connection.executescript(
                "PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE);"
                f"PRAGMA busy_timeout = {LOCK_PATIENCE_SECONDS * 1000};"
            )

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All that is written in the block is on disk when it ends, or else none of it."""
        async with self._turn:
            try:
                try:
                    yield self._writer
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise
            except sqlite3.OperationalError as error:
                if not self._failing:
                    log.error("The database takes no changes (%s), so moves are refused until it does", error)
                self._failing = True
                raise Unsaved(_explain(error)) from error
            self._failing = False


async def rows(connection: Connection, sql: str, parameters: Parameters = ()) -> list[Any]:
    return list(await connection.execute_fetchall(sql, parameters))


def _explain(error: sqlite3.OperationalError) -> str:
    if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
        return "Another program is holding the bot's database, so nothing changed. Try again in a moment."
    return (
        "That could not be saved, so nothing changed: the bot's disk is full or failing. "
        "Tell whoever hosts it. Play goes on from here once there is room."
    )
