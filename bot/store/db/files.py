"""This module treats the database as a file: it claims, checks, copies and upgrades it. Everything in it blocks."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import filelock

from bot.engine.refusal import Refused, file_refusal
from bot.private_files import create_private, keep_private
from bot.store.db import earlier_copies, migrating
from bot.store.db.database import WRITING
from bot.store.db.earlier_copies import APPLICATION_ID
from bot.store.db.migrating import Say, migrations

_NOTE_A_COPY = "UPDATE this_file SET is_copy = 1;"
_PAGES_A_FLUSH = 2000
_RESTORE = "it was left untouched, and `holecard restore FILE` puts a backup in its place"


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Claim the sole right to write a database, or raise `Refused`. The system frees it however the process ends."""
    lock = filelock.FileLock(f"{path}.lock", timeout=0.5)  # `in_use_since` may hold the lock for an instant.
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
        Path(f"{path}.since").touch()
    except filelock.Timeout:
        raise Refused(
            f"A running Holecard is using {path}: stop that one first, with Ctrl-C or `holecard autostart off`."
        ) from None
    except OSError as error:
        raise unwritable(path, error) from None
    try:
        yield
    finally:
        lock.release()


def in_use_since(path: Path) -> float | None:
    """Return when a database was claimed, or None if no process has a claim on it now."""
    since = Path(f"{path}.since")
    if not since.exists():
        return None
    try:
        with filelock.FileLock(f"{path}.lock", blocking=False):
            return None
    except filelock.Timeout:
        return since.stat().st_mtime


def beside(path: Path, suffix: str) -> Path:
    """Return the path of a file in the same folder whose name is this file's with a suffix added."""
    return path.with_name(path.name + suffix)


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file's content all at once, so that a full disk or a power cut cannot leave it empty."""
    partial = beside(path, ".partial")
    create_private(partial)
    with partial.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    partial.replace(path)


def prepare_for_reading(path: Path) -> Path:
    """Make a database safe to read when no bot has prepared it, and return its path.

    If someone has put an earlier copy there by hand, the write-ahead log beside it belongs to the database that was
    replaced. That log is moved aside, unless a bot is running.
    """
    if not in_use_since(path):
        earlier_copies.set_foreign_log_aside(path)
    return path


def is_missing(path: Path) -> bool:
    """Tell whether there is no file at a path, or only an empty file."""
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def check_sqlite() -> None:
    """Raise `Refused` if this Python's SQLite is too old."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise Refused(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Holecard needs 3.37 or later: "
            "use a newer system, such as Debian 12, or a Python that brings its own SQLite."
        )


@contextmanager
def reading(path: Path, advice: str = _RESTORE) -> Iterator[sqlite3.Connection]:
    """Open one unchanging, read-only view of a database, which a running bot may be writing.

    Raise `Refused` if the file is missing, unreadable, another program's or too new. If it is damaged, the refusal ends
    with the `advice`.
    """
    check_sqlite()
    if not path.is_file():
        raise Refused(f"There is no database at {path}: check the path, or run the bot first.")
    if not os.access(path, os.R_OK):
        raise file_refusal(PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path)))
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=10)) as connection:
            connection.execute("BEGIN")
            has_tables = _value(connection, "SELECT count(*) FROM sqlite_schema")
            if has_tables and _value(connection, "PRAGMA application_id") != APPLICATION_ID:
                raise Refused(f"{path} is some other program's database: choose another file.")
            if format_of(connection) > len(migrations()):
                raise Refused(f"{path} was written by a newer Holecard and was left untouched: upgrade this one.")
            yield connection
    except sqlite3.OperationalError as error:
        raise Refused(f"{path} cannot be read ({error}): check its folder's permissions and free space.") from None
    except sqlite3.DatabaseError as error:
        raise Refused(f"{path} is damaged or is no database ({error}): {advice}.") from None


def format_of(connection: sqlite3.Connection) -> int:
    """Return a database's format, which is the number of migrations that it has had."""
    return int(_value(connection, "PRAGMA user_version"))


def check(path: Path, advice: str = _RESTORE) -> int:
    """Refuse a damaged, foreign or newer database. Otherwise return its format, which is 0 for an empty file."""
    with reading(path, advice) as connection:
        if _value(connection, "PRAGMA quick_check(1)") != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's own check")
        return format_of(connection)


def league_of(path: Path) -> str:
    """Return the name that all copies of a database share, or "" if it is missing, damaged or not yet migrated."""
    with suppress(Refused), reading(path) as connection:
        return str(_value(connection, "SELECT league FROM this_file"))
    return ""


def applications_of(path: Path) -> list[int]:
    """List the Discord applications that have played on a database, if it can be read."""
    with suppress(Refused), reading(path) as connection:
        return [application for (application,) in connection.execute("SELECT application FROM synced_commands")]
    return []


def census(path: Path) -> tuple[int, int, int]:
    """Count the stored servers that the bot is not known to have left, the conversations, and the open tables."""
    with reading(path) as connection:
        servers = _value(connection, "SELECT count(*) FROM servers WHERE guild > 0 AND gone_since IS NULL")
        conversations = _value(connection, "SELECT count(*) FROM servers WHERE guild < 0")
        tables = _value(connection, """SELECT count(*) FROM tables WHERE NOT instr(snapshot, '"stage":"over"')""")
        return int(servers), int(conversations), int(tables)


def copy(source: Path, target: Path) -> None:
    """Write a whole copy of a database, marked as a copy, or else write nothing. The bot may be running."""
    partial = beside(target, ".partial")
    with reading(source) as connection:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)
            create_private(partial)
            with closing(sqlite3.connect(partial)) as duplicate, partial.open("r+b") as file:
                duplicate.executescript(WRITING)
                # If a large copy were flushed all at once, it would hold up the disk, and with it every move.
                connection.backup(duplicate, pages=_PAGES_A_FLUSH, progress=lambda *_: os.fsync(file.fileno()))
                if _value(duplicate, "SELECT count(*) FROM sqlite_schema WHERE name = 'this_file'"):
                    duplicate.executescript(_NOTE_A_COPY)
                duplicate.execute("PRAGMA journal_mode = DELETE")  # The copy is one file, with no log beside it.
            partial.replace(target)
        except OSError as error:
            raise file_refusal(error) from None
        except sqlite3.OperationalError as error:
            raise Refused(f"{target} cannot be written ({error}): make room, or choose another place.") from None
        finally:
            with suppress(OSError):
                partial.unlink()


def prepare(path: Path, say: Say = print) -> bool:
    """Create or migrate a claimed database, and return whether it was created.

    A damaged file is refused, a copy is kept before a migration, and the files are made private to their owner.
    """
    check_sqlite()
    earlier_copies.set_foreign_log_aside(path)
    is_copy = earlier_copies.is_earlier_copy(path)
    old_format = check(path) if path.is_file() else 0
    if 0 < old_format < len(migrations()):
        copy(path, beside(path, f".format-{old_format}"))
    migrate(path, earlier_copies.counted(path), is_copy=is_copy, say=say)
    keep_database_private(path)
    return not old_format


def keep_database_private(path: Path) -> None:
    """Shut others out of a database, its write-ahead log and its backups, which all hold live seeds."""
    keep_private(path, *(beside(path, suffix) for suffix in ("-wal", "-shm", ".backups")))


def migrate(path: Path, checkpoints: int, *, is_copy: bool, say: Say = print) -> None:
    """Bring a database up to the latest format, creating it if need be, and check that it can be written.

    `checkpoints` is the count that is kept in a file beside the database. A database whose own count is behind that is
    an earlier copy that someone put there by hand. `is_copy` marks it as such, so that its rounds in play are called
    off. Its own count is then raised, so that this happens only once.
    """
    try:
        if not path.exists():
            create_private(path)
        with closing(sqlite3.connect(path, isolation_level=None, timeout=10)) as connection:
            connection.executescript(f"{WRITING} PRAGMA journal_mode = WAL;")
            migrating.run(connection, format_of(connection), say)
            # A read-only file opens without complaint, so try a write.
            connection.executescript("BEGIN IMMEDIATE; DELETE FROM synced_commands; ROLLBACK;")
            if is_copy:
                connection.executescript(_NOTE_A_COPY)
            connection.execute("UPDATE this_file SET checkpoints = ?1 WHERE checkpoints < ?1", (checkpoints,))
    except (OSError, sqlite3.OperationalError) as error:
        raise unwritable(path, error) from None


def _value(connection: sqlite3.Connection, sql: str) -> int | str:
    """Run a query that gives a single value, and return that value."""
    value: int | str = connection.execute(sql).fetchone()[0]
    return value


def unwritable(path: Path, why: object) -> Refused:
    """Return the refusal that tells the host why the database cannot be written."""
    if isinstance(why, OSError):
        why = f"{why.strerror}: {why.filename}" if why.filename else why.strerror
    return Refused(
        f"The database {path} cannot be written ({why}): run Holecard as its owner, make room, "
        "or set HOLECARD_DATABASE to a file that can be."
    )
