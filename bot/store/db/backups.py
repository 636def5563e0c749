"""Making backups, and finding them again. All of this blocks."""

import os
import shutil
import threading
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from bot.engine.refusal import Refused, file_refusal
from bot.private_files import create_private, keep_private
from bot.store.db import backup_names, expiry, files
from bot.store.db.backup_names import Owner, Series, bot_tag, serial_of, series_in
from bot.store.db.time_limits import USUAL_SECONDS, WAKING_SECONDS, within

SPARE_BYTES = 50 * 10**6
"""A backup must leave this much of its disk free for play."""
_LEAST_MOVING_SECONDS = 30
_SLOWEST_BYTES_A_SECOND = 200_000
_one_at_a_time = threading.Lock()
"""A daily backup's thread outlives a lost connection, and the next client starts another."""


def folder(database: Path, chosen: Path | None = None) -> Path:
    """Return the folder that the host has chosen for backups, or else the usual one beside the database."""
    return chosen or files.beside(database, ".backups")


def out_of_reach(chosen: Path, why: object) -> Refused:
    return Refused(
        f"The backups' folder {chosen} cannot be used ({why}), so they stay beside the database: "
        "connect its drive, or mend HOLECARD_BACKUPS."
    )


def latest(database: Path, chosen: Path | None, application: int | None = None) -> Path | None:
    """Find this league's last daily backup. If the database cannot say which league it is, find this bot's."""
    league = files.league_of(database)
    last_ones: list[Path] = []
    for where in (chosen, folder(database)) if chosen else (folder(database),):
        with suppress(OSError):
            for owner, series in series_in(where).items():
                if series.backups and _may_be_ours(owner, series, league, application, is_shared=where == chosen):
                    last_ones.append(series.backups[-1])
    return max(last_ones, key=_made_at, default=None)


def check_room(database: Path, target: Path) -> None:
    sizes = (file.stat().st_size for file in (database, files.beside(database, "-wal")) if file.exists())
    needed = SPARE_BYTES + sum(sizes)
    free = shutil.disk_usage(next(parent for parent in target.resolve().parents if parent.exists())).free
    if free < needed:
        raise Refused(f"A backup needs {needed // 10**6:,} MB free, and its disk has {free // 10**6:,}: make room.")


def make(database: Path, target: Path) -> None:
    """Make the backup that a host has asked for, under a name that is not taken."""
    with files.reading(database):  # This refuses a database that is missing, before any file is made.
        pass
    if target.absolute().parent == folder(database) and backup_names.is_named_like_a_backup(target):
        raise Refused(f"{target.name} is named like a daily backup, and would expire: choose another name.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        taken = Refused(f"{target} exists already: name a new file for the backup.")
        raise taken if target.exists() else file_refusal(error) from None
    try:
        _copy_and_check(database, target)
    except BaseException:
        target.unlink(missing_ok=True)
        raise


def make_daily(database: Path, now: float, chosen: Path | None = None, application: int = 0) -> None:
    """Make a backup unless today has just had one, and delete those that have expired.

    If the chosen folder fails, the backup is made beside the database, and `Refused` says why.
    """
    owner = Owner(files.league_of(database), bot_tag(application))
    date = f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}"
    usual = folder(database)
    with _one_at_a_time:
        if chosen in (None, usual):
            _back_up_in(usual, database, owner, date)
            return
        assert chosen
        try:
            # The folder that it lies in is not made, since that may be a drive which is not plugged in, or a slip.
            within(WAKING_SECONDS, chosen, partial(chosen.mkdir, exist_ok=True))
            _back_up_in(chosen, database, owner, date)
        except (OSError, Refused) as error:
            _back_up_in(usual, database, owner, date)
            raise out_of_reach(chosen, error.strerror) if isinstance(error, OSError) else error from None


def lasting_lists(where: Path, database: Path) -> set[Path]:
    """Find a folder's lists of lasting records: this league's, and those of the same bot's other leagues."""
    bots = set(map(bot_tag, files.applications_of(database)))
    leagues = {owner.league for owner in series_in(where) if owner.bot in bots}
    # A league from before format 3 is named after its bot.
    return {backup_names.lasting_list(where, league) for league in (files.league_of(database), *leagues, *bots)}


def _back_up_in(where: Path, database: Path, owner: Owner, date: str) -> None:
    """Back up in one folder. An old backup goes only once the new one has proved sound."""
    usual = folder(database)
    found = {where: series_in(where), usual: series_in(usual)}
    current = {place: expiry.take_current(found[place], owner, is_usual=place == usual) for place in found}
    here = current[where].backups
    ages = expiry.Ages.of(database)
    serial = max([ages.last_serial, *(serial_of(path) for series in current.values() for path in series.backups)])
    expiry.delete(current[where].half_made)
    if not any(path.name.startswith(date) for path in here[-2:]):  # A machine may boot with one wrong date each time.
        serial += 1
        target = where / backup_names.name_for(date, serial, owner)
        if where == usual:
            _copy_and_check(database, target)
        else:
            _copy_to_another_folder(database, target)
        here.append(target)
        ages.count_a_backup(serial, expiry.other_copies(database, usual, found, owner))
    for series in current.values():
        expiry.prune(series, serial)


def _copy_and_check(database: Path, target: Path) -> None:
    check_room(database, target)
    files.copy(database, target)
    try:
        if not files.check(target):
            raise Refused("It is empty.")
    except Refused:
        target.unlink()
        raise Refused(f"{database} is damaged, so no backup was kept: `holecard restore FILE` puts one back.") from None


def _copy_to_another_folder(database: Path, target: Path) -> None:
    """Copy beside the database first, since a folder that hung in mid-copy would hold the database open."""
    within(USUAL_SECONDS, target.parent, partial(check_room, database, target))
    waiting = files.beside(database, ".outgoing")
    try:
        _copy_and_check(database, waiting)
        seconds = _LEAST_MOVING_SECONDS + waiting.stat().st_size / _SLOWEST_BYTES_A_SECOND
        within(seconds, target.parent, partial(_move_whole, waiting, target))
    finally:
        expiry.delete([waiting])


def _move_whole(source: Path, target: Path) -> None:
    half_made = files.beside(target, ".partial")
    create_private(half_made)
    shutil.move(source, half_made, shutil.copyfile)
    keep_private(half_made)
    with half_made.open("r+b") as file:
        os.fsync(file.fileno())
    half_made.replace(target)


def _may_be_ours(owner: Owner, series: Series, league: str, application: int | None, *, is_shared: bool) -> bool:
    if not owner.league:
        return not is_shared
    if league:
        return owner.league == league
    if is_shared and application:
        return expiry.was_made_by(bot_tag(application), owner, series)
    return True


def _made_at(backup: Path) -> int:
    with suppress(OSError):
        return within(USUAL_SECONDS, backup, backup.stat).st_mtime_ns
    return 0
