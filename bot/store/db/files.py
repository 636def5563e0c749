"""The database as a file: claiming it, checking it and bringing it up to date. All of this blocks."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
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
    """Be the only one to write this database. The system frees the claim however the process ends."""
    lock = filelock.FileLock(f"{path}.lock", timeout=0.5)  # `in_use_since` takes it for an instant.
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
    """When the present claim was made, if there is one."""
    lock, since = Path(f"{path}.lock"), Path(f"{path}.since")
    try:
        with filelock.FileLock(lock, blocking=False) if since.exists() else nullcontext():
            return None
    except filelock.Timeout:
        return since.stat().st_mtime


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def write_whole(path: Path, content: bytes) -> None:
    """Written in place, a full disk or a power cut would leave it empty."""
    partial = beside(path, ".partial")
    create_private(partial)
    with partial.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    partial.replace(path)


def at_rest(path: Path) -> Path:
    """For a command that reads a database which no bot has prepared."""
    if not in_use_since(path):
        earlier_copies.set_foreign_log_aside(path)
    return path


def is_missing(path: Path) -> bool:
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < (3, 37):
        raise Refused(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Holecard needs 3.37 or later: "
            "use a newer system, such as Debian 12, or a Python that brings its own SQLite."
        )


@contextmanager
def reading(path: Path, advice: str = _RESTORE) -> Iterator[sqlite3.Connection]:
    """One unchanging view of a database of ours, which a running bot may be writing."""
    check_sqlite()
    if not path.is_file():
        raise Refused(f"There is no database at {path}: check the path, or run the bot first.")
    if not os.access(path, os.R_OK):
        raise file_refusal(PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path)))
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=10)) as connection:
            connection.execute("BEGIN")
            has_tables = _one(connection, "SELECT count(*) FROM sqlite_schema")
            if has_tables and _one(connection, "PRAGMA application_id") != APPLICATION_ID:
                raise Refused(f"{path} is some other program's database: choose another file.")
            if format_of(connection) > len(migrations()):
                raise Refused(f"{path} was written by a newer Holecard and was left untouched: upgrade this one.")
            yield connection
    except sqlite3.OperationalError as error:
        raise Refused(f"{path} cannot be read ({error}): check its folder's permissions and free space.") from None
    except sqlite3.DatabaseError as error:
        raise Refused(f"{path} is damaged or is no database ({error}): {advice}.") from None


def format_of(connection: sqlite3.Connection) -> int:
    return int(_one(connection, "PRAGMA user_version"))


def check(path: Path, advice: str = _RESTORE) -> int:
    """Refuse a damaged, foreign or newer database. Returns its format, which is 0 for an empty file."""
    with reading(path, advice) as connection:
        if _one(connection, "PRAGMA quick_check(1)") != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's own check")
        return format_of(connection)


def league_of(path: Path) -> str:
    """The name that all copies of this database share. Empty if it is missing, damaged or not yet migrated."""
    with suppress(Refused), reading(path) as connection:
        return str(_one(connection, "SELECT league FROM this_file"))
    return ""


def applications_of(path: Path) -> list[int]:
    """List the Discord applications that have played on a database, if it can be read."""
    with suppress(Refused), reading(path) as connection:
        return [application for (application,) in connection.execute("SELECT application FROM synced_commands")]
    return []


def census(path: Path) -> tuple[int, int, int]:
    """How many servers the bot has stored and is not known to have left, how many conversations, and open tables."""
    with reading(path) as connection:
        servers = _one(connection, "SELECT count(*) FROM servers WHERE guild > 0 AND gone_since IS NULL")
        conversations = _one(connection, "SELECT count(*) FROM servers WHERE guild < 0")
        tables = _one(connection, """SELECT count(*) FROM tables WHERE NOT instr(snapshot, '"stage":"over"')""")
        return int(servers), int(conversations), int(tables)


def copy(source: Path, target: Path) -> None:
    """Write a whole copy or nothing, also while the bot runs."""
    partial = beside(target, ".partial")
    with reading(source) as connection:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)
            create_private(partial)
            with closing(sqlite3.connect(partial)) as duplicate, partial.open("r+b") as file:
                duplicate.executescript(WRITING)
                # Flushed all at once, a large copy would hold up the disk, and with it every move.
                connection.backup(duplicate, pages=_PAGES_A_FLUSH, progress=lambda *_: os.fsync(file.fileno()))
                if _one(duplicate, "SELECT count(*) FROM sqlite_schema WHERE name = 'this_file'"):
                    duplicate.executescript(_NOTE_A_COPY)
                duplicate.execute("PRAGMA journal_mode = DELETE")  # One file, with no log beside it.
            partial.replace(target)
        except OSError as error:
            raise file_refusal(error) from None
        except sqlite3.OperationalError as error:
            raise Refused(f"{target} cannot be written ({error}): make room, or choose another place.") from None
        finally:
            with suppress(OSError):
                partial.unlink()


def prepare(path: Path, say: Say = print) -> bool:
    """Create (True) or migrate a claimed database. A backup comes before a migration."""
    check_sqlite()
    earlier_copies.set_foreign_log_aside(path)
    is_copy, found = earlier_copies.is_earlier_copy(path), check(path) if path.is_file() else 0
    if 0 < found < len(migrations()):
        copy(path, beside(path, f".format-{found}"))
    migrate(path, earlier_copies.counted(path), is_copy=is_copy, say=say)
    keep_database_private(path)
    return not found


def keep_database_private(path: Path) -> None:
    """Shut others out of a database, its write-ahead log and its backups, which all hold live seeds."""
    keep_private(path, *(beside(path, suffix) for suffix in ("-wal", "-shm", ".backups")))


def migrate(path: Path, checkpoints: int, *, is_copy: bool, say: Say = print) -> None:
    """The file counts on from `checkpoints`, if it is behind them."""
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


def _one(connection: sqlite3.Connection, sql: str) -> int | str:
    found: int | str = connection.execute(sql).fetchone()[0]
    return found


def unwritable(path: Path, why: object) -> Refused:
    if isinstance(why, OSError):
        why = f"{why.strerror}: {why.filename}" if why.filename else why.strerror
    return Refused(
        f"The database {path} cannot be written ({why}): run Holecard as its owner, make room, "
        "or set HOLECARD_DATABASE to a file that can be."
    )
