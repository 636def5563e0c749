"""Making backups, and letting old copies expire. All of this blocks."""

import glob
import json
import re
import shutil
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path

import filelock

from bot.engine.refusal import Refused
from bot.store.db import files

KEPT = 7
SPARE_BYTES = 50 * 10**6
"""Left free for play."""
_LIST = "holecard-order-{}.txt"
_DAILY = re.compile(r"\d{4}-\d\d-\d\d(\.\d+)?\.db")


def folder(database: Path, chosen: Path | None = None) -> Path:
    return chosen or files.beside(database, ".backups")


def folders(database: Path, chosen: Path | None) -> set[Path]:
    return {folder(database), folder(database, chosen)}


def reach(chosen: Path) -> Path:
    """The folder that it lies in is not made, since that may be a drive which is not plugged in, or a slip."""
    try:
        chosen.mkdir(exist_ok=True)
    except OSError as error:
        raise out_of_reach(chosen, error.strerror) from None
    return chosen


def out_of_reach(chosen: Path, why: object) -> Refused:
    return Refused(
        f"The backups' folder {chosen} cannot be used ({why}), so they stay beside the database: "
        "connect its drive, or mend HOLECARD_BACKUPS."
    )


def daily_ones(database: Path, chosen: Path | None = None) -> list[Path]:
    """In the order made. Their dates cannot tell that, since the clock may have been wrong.

    Each league lists its own. A chosen folder may hold anyone's files, so there only those on the list count.
    """
    where = folder(database, chosen)
    lists = {listed: listed.read_text(errors="replace").split() for listed in where.glob(_LIST.format("*"))}
    order, others = lists.pop(_order(database, chosen), []), set(chain(*lists.values()))
    found = sorted(path for path in where.glob("*.db") if _DAILY.fullmatch(path.name))
    ours = [path for path in found if path.name in order or not (chosen or path.name in others)]
    return sorted(ours, key=lambda path: order.index(path.name) if path.name in order else -1)


def latest(database: Path, chosen: Path | None) -> Path | None:
    with suppress(OSError):
        last = [*daily_ones(database, chosen)[-1:], *daily_ones(database)[-1:]]
        return max(last, key=lambda path: path.name, default=None)
    return latest(database, None) if chosen else None


def check_room(database: Path, target: Path) -> None:
    sizes = (file.stat().st_size for file in (database, files.beside(database, "-wal")) if file.exists())
    needed = SPARE_BYTES + sum(sizes)
    free = shutil.disk_usage(next(parent for parent in target.resolve().parents if parent.exists())).free
    if free < needed:
        raise Refused(f"A backup needs {needed // 10**6:,} MB free, and its disk has {free // 10**6:,}: make room.")


def make_daily(database: Path, now: float, chosen: Path | None = None) -> None:
    """Make one unless today has just had one. If the chosen folder fails, make it beside the database, and refuse."""
    with _turn(database):
        try:
            _make_daily(database, now, chosen and reach(chosen))
        except (OSError, Refused) as error:
            if not chosen:
                raise
            _make_daily(database, now, None)
            raise out_of_reach(chosen, error.strerror) if isinstance(error, OSError) else error from None


def make(database: Path, target: Path) -> None:
    with _turn(database) if database.is_file() else nullcontext():
        _make(database, target)


def _make_daily(database: Path, now: float, chosen: Path | None) -> None:
    """An old one goes only once the new one has proved sound."""
    where = folder(database, chosen)
    for leftover in where.glob("*.db.partial*"):
        if _DAILY.match(leftover.name):
            leftover.unlink()
    made, today = daily_ones(database, chosen), f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}"
    if any(path.name.startswith(today) for path in made[-2:]):  # A machine may boot with one wrong date each time.
        return
    names = (where / (f"{today}.{number}.db" if number > 1 else f"{today}.db") for number in count(1))
    made.append(next(path for path in names if not path.exists()))
    where.mkdir(exist_ok=True)
    files.write_whole(_order(database, chosen), "".join(f"{path.name}\n" for path in made).encode())
    _make(database, made[-1])
    for old in made[:-KEPT]:
        old.unlink()
    _age_other_copies(database, daily_ones(database) if where != folder(database) else [])


def _age_other_copies(database: Path, daily_elsewhere: list[Path]) -> None:
    """What an upgrade or a restore left goes as a daily backup does, when `KEPT` newer ones have been made."""
    listed, ages = files.beside(database, ".ages"), {}
    with suppress(OSError, ValueError):
        ages = json.loads(listed.read_text())
    left = (
        database.parent.glob(f"{glob.escape(database.name)}.{kind}")
        for kind in ("format-*", "replaced-*", "restoring*")
    )
    copies = {f"{path.name} {path.stat().st_mtime_ns}": path for found in (*left, daily_elsewhere) for path in found}
    ages = {key: ages.get(key, 0) + 1 for key in copies}
    for key, path in copies.items():
        if ages[key] >= KEPT:
            path.unlink()
    if ages:
        files.write_whole(listed, json.dumps(ages).encode())
    else:
        listed.unlink(missing_ok=True)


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
    return filelock.FileLock(files.beside(database, ".backup.lock"))


def _order(database: Path, chosen: Path | None) -> Path:
    """The list of this league's backups. If the database cannot say which league it is, the last list written."""
    where, league = folder(database, chosen), files.league_of(database)
    lists = () if league else where.glob(_LIST.format("*"))
    return max(lists, key=lambda listed: listed.stat().st_mtime, default=where / _LIST.format(league))
