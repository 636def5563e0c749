"""Backups: the daily ones, and putting one back. All of this blocks."""

import os
from datetime import UTC, datetime
from pathlib import Path

from bot.engine.refusal import Refused
from bot.store import files

KEPT = 7
_ANOTHER = "choose another backup"


def daily_ones(database: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder(database).glob("????-??-??.db"))


def make_daily(database: Path, now: float) -> None:
    """Make today's if it is not there. An old one goes only once the new one has proved sound."""
    today = folder(database) / f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    if not today.exists():
        make(database, today)
        for old in daily_ones(database)[:-KEPT]:
            old.unlink()


def make(database: Path, target: Path) -> None:
    if target.exists():
        raise Refused(f"{target} exists already: name a new file for the backup.")
    files.copy(database, target)
    try:
        files.check(target)
    except Refused:
        target.unlink()
        raise Refused(f"{database} is damaged, so no backup was kept: `holecard restore FILE` puts one back.") from None


def restore(backup: Path, database: Path, now: float) -> Path | None:
    """Returns where the database that was replaced is kept."""
    if os.name == "posix" and database.exists() and database.stat().st_uid != os.geteuid():
        raise Refused(f"{database} is another user's, and a restore would lock the bot out: run this as that user.")
    with files.claimed(database):
        if not files.check(backup, _ANOTHER):
            raise Refused(f"{backup} is empty: {_ANOTHER}.")
        if database.exists() and backup.samefile(database):
            raise Refused(f"{backup} is the database itself: {_ANOTHER}.")
        if database.is_dir():
            raise Refused(f"{database} is a folder: set HOLECARD_DATABASE to a file.")
        incoming = _beside(database, ".restoring")
        files.copy(backup, incoming)
        kept = _beside(database, f".replaced-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S-%f}")
        # Moved, not copied, since it may be too damaged to read. Its log holds its last moves, and goes with it.
        for suffix in ("", "-wal", "-shm"):
            if _beside(database, suffix).exists():
                _beside(database, suffix).rename(_beside(kept, suffix))
        incoming.rename(database)
        return kept if kept.exists() else None


def folder(database: Path) -> Path:
    return _beside(database, ".backups")


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
