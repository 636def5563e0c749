"""Backups: the daily ones, and putting one back. All of this blocks."""

import os
import re
import shutil
from contextlib import nullcontext
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import filelock

from bot.engine.refusal import Refused
from bot.store import files

KEPT = 7
SPARE_BYTES = 50 * 10**6
"""Left free for play."""
_ANOTHER = "choose another backup"
_DAILY = re.compile(r"\d{4}-\d\d-\d\d(\.\d+)?\.db")


def daily_ones(database: Path) -> list[Path]:
    """In the order made. Their dates cannot tell that, since the clock may have been wrong."""
    order = _order(database).read_text(errors="replace").split() if _order(database).exists() else []
    found = sorted(path for path in folder(database).glob("*.db") if _DAILY.fullmatch(path.name))
    return sorted(found, key=lambda path: order.index(path.name) if path.name in order else -1)


def refuse_if_lost(database: Path) -> None:
    """An empty league would push the backups of the real one out."""
    if not (database.is_file() and database.stat().st_size) and (daily := daily_ones(database)):
        raise Refused(
            f'{database} is missing or empty, but it has backups: run `holecard restore "{daily[-1]}"`, '
            f"or to start afresh move the folder {folder(database)} away."
        )


def check_room(database: Path, target: Path) -> None:
    needed = SPARE_BYTES + sum(file.stat().st_size for file in (database, _beside(database, "-wal")) if file.exists())
    free = shutil.disk_usage(next(parent for parent in target.resolve().parents if parent.exists())).free
    if free < needed:
        raise Refused(f"A backup needs {needed // 10**6:,} MB free, and its disk has {free // 10**6:,}: make room.")


def make_daily(database: Path, now: float) -> None:
    """Make one unless today has just had one. An old one goes only once the new one has proved sound."""
    with _turn(database):
        for leftover in folder(database).glob("*.partial*"):
            leftover.unlink()
        made, today = daily_ones(database), f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}"
        if any(path.name.startswith(today) for path in made[-2:]):  # A machine may boot with one wrong date each time.
            return
        names = (folder(database) / (f"{today}.{number}.db" if number > 1 else f"{today}.db") for number in count(1))
        made.append(next(path for path in names if not path.exists()))
        folder(database).mkdir(exist_ok=True)
        order = _beside(_order(database), ".partial")  # Written in place, a full disk would leave it empty.
        order.write_text("".join(f"{path.name}\n" for path in made))
        order.replace(_order(database))
        _make(database, made[-1])
        for old in made[:-KEPT]:
            old.unlink()


def make(database: Path, target: Path) -> None:
    with _turn(database) if database.is_file() else nullcontext():
        _make(database, target)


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


def _make(database: Path, target: Path) -> None:
    if target.exists():
        raise Refused(f"{target} exists already: name a new file for the backup.")
    check_room(database, target)
    files.copy(database, target)
    try:
        if not files.check(target):
            raise Refused("It is empty.")
    except Refused:
        target.unlink()
        raise Refused(f"{database} is damaged, so no backup was kept: `holecard restore FILE` puts one back.") from None


def _turn(database: Path) -> filelock.BaseFileLock:
    """One backup at a time, so that any half-made file is known to be a leftover."""
    return filelock.FileLock(_beside(database, ".backup.lock"))


def _order(database: Path) -> Path:
    return folder(database) / "order.txt"


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
