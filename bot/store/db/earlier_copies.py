"""This module recognises an earlier copy of the database that someone has put in the database's place by hand.

Each checkpoint is counted in the file, and then in a small file beside it. A database that is behind that count is an
earlier copy, and the write-ahead log beside it is not its own. The count never goes down, whatever is restored.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"HOLE")
"""This number in an SQLite file's header marks the file as Holecard's."""
_COUNT = "SELECT checkpoints FROM this_file"
_WAL_BYTE = 18
_IN_WAL_MODE = b"\x02"


def count_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.checkpoints")


def counted(database: Path) -> int:
    """Return the count of checkpoints that is kept beside a database, or 0 if it cannot be read."""
    try:
        return int(count_file(database).read_text())
    except (OSError, ValueError):
        return 0


def is_earlier_copy(database: Path) -> bool:
    """Tell whether a database's own file, read without its log, is behind the count that is kept beside it."""
    try:
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?immutable=1", uri=True)) as alone:
            if alone.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                return False
            own_count = 0 if _is_a_backup(database) else alone.execute(_COUNT).fetchone()[0]
            return counted(database) > int(own_count)
    except (OSError, sqlite3.DatabaseError):
        return False


def set_foreign_log_aside(database: Path) -> None:
    """Move the write-ahead log away if the database is a backup or an earlier copy, to which it does not belong.

    SQLite would read the log into the copy, and so ruin the copy. Nothing may have the database open.
    """
    log = database.with_name(f"{database.name}-wal")
    with suppress(OSError):
        if log.stat().st_size and (_is_a_backup(database) or is_earlier_copy(database)):
            log.replace(database.with_name(f"{database.name}.replaced-by-hand-wal"))
            database.with_name(f"{database.name}-shm").unlink()


def _is_a_backup(database: Path) -> bool:
    """Tell whether a file is a backup, whose header says that it has no write-ahead log."""
    with database.open("rb") as file:
        header = file.read(_WAL_BYTE + 1)
    return header.startswith(b"SQLite format 3") and header[_WAL_BYTE:] != _IN_WAL_MODE
