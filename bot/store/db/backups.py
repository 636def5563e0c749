"""This module makes backups, and finds them again. Everything in it blocks.

Daily backups go in the usual folder, which is beside the database, unless the host has chosen another. A chosen folder
may be out of reach, may hang, and may be shared with other bots, so the usual folder stands in whenever it fails.

A backup's name gives its owner, which is a league and a bot, and a serial number that counts on across both folders.
A league is one database with all its copies. The backups that one owner has in one folder are a series.
"""

import os
import shutil
import threading
from collections.abc import Iterable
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
"""This lock is needed since a daily backup's thread outlives a lost connection, and the next client starts another."""


def folder(database: Path, chosen: Path | None = None) -> Path:
    """Return the folder that the host has chosen for backups, or else the usual one beside the database."""
    return chosen or files.beside(database, ".backups")


def out_of_reach(chosen: Path, why: object) -> Refused:
    """Return the refusal that tells the host why their chosen folder cannot be used."""
    return Refused(
        f"The backups' folder {chosen} cannot be used ({why}), so they stay beside the database: "
        "connect its drive, or mend HOLECARD_BACKUPS."
    )


def latest(database: Path, chosen: Path | None, application: int | None = None) -> Path | None:
    """Find this league's last daily backup, in either folder.

    If the database cannot say which league it is, as when it is lost, find the last backup that this bot made.
    """
    league = files.league_of(database)
    places = [chosen, folder(database)] if chosen else [folder(database)]
    last_of_each_series: list[Path] = []
    for place in places:
        with suppress(OSError):
            for owner, series in series_in(place).items():
                if series.backups and _may_be_ours(owner, series, league, application, is_shared=place == chosen):
                    last_of_each_series.append(series.backups[-1])
    return max(last_of_each_series, key=_made_at, default=None)


def check_room(database: Path, target: Path) -> None:
    """Raise `Refused` unless the target's disk has room for a copy of the database, with enough to spare for play."""
    parts = database, files.beside(database, "-wal")
    needed = SPARE_BYTES + sum(part.stat().st_size for part in parts if part.exists())
    nearest_folder = next(parent for parent in target.resolve().parents if parent.exists())
    free = shutil.disk_usage(nearest_folder).free
    if free < needed:
        raise Refused(f"A backup needs {needed // 10**6:,} MB free, and its disk has {free // 10**6:,}: make room.")


def make(database: Path, target: Path) -> None:
    """Make the backup that a host has asked for. Refuse a name that is taken, or that would expire as a daily one."""
    with files.reading(database):  # This refuses a database that is missing, before any file is made.
        pass
    if target.absolute().parent == folder(database) and backup_names.is_named_like_a_backup(target):
        raise Refused(f"{target.name} is named like a daily backup, and would expire: choose another name.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        if target.exists():
            raise Refused(f"{target} exists already: name a new file for the backup.") from None
        raise file_refusal(error) from None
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
        if chosen is None or chosen == usual:
            _back_up_in(usual, database, owner, date)
            return
        try:
            # A missing parent folder is not made, since it may be a drive that is not plugged in, or a typing mistake.
            within(WAKING_SECONDS, chosen, partial(chosen.mkdir, exist_ok=True))
            _back_up_in(chosen, database, owner, date)
        except (OSError, Refused) as error:
            _back_up_in(usual, database, owner, date)
            if isinstance(error, OSError):
                raise out_of_reach(chosen, error.strerror) from None
            raise error from None


def lasting_lists(place: Path, database: Path) -> set[Path]:
    """Return where a folder would have lists of lasting records, for this league and the same bot's other leagues."""
    bots = {bot_tag(application) for application in files.applications_of(database)}
    leagues_of_those_bots = {owner.league for owner in series_in(place) if owner.bot in bots}
    # A league from before format 3 is named after its bot.
    leagues = {files.league_of(database), *leagues_of_those_bots, *bots}
    return {backup_names.lasting_list(place, league) for league in leagues}


def _back_up_in(place: Path, database: Path, owner: Owner, date: str) -> None:
    """Make the day's backup in a folder unless it has one, and then delete what has expired there and in the usual one.

    If the new backup does not prove sound, this raises before any old backup is deleted.
    """
    usual = folder(database)
    contents = {place: expiry.look_in(place, owner, is_usual=place == usual)}
    if place != usual:
        contents[usual] = expiry.look_in(usual, owner, is_usual=True)
    series = contents[place].current
    ages = expiry.Ages.of(database)
    serial = _last_serial(contents.values(), ages)

    expiry.delete(series.half_made)
    if not _has_just_had_a_backup(series, date):
        serial += 1
        target = place / backup_names.name_for(date, serial, owner)
        if place == usual:
            _copy_and_check(database, target)
        else:
            _copy_to_another_folder(database, target)
        series.backups.append(target)
        ages.count_a_backup(serial, expiry.other_copies(database, contents.values(), owner))

    for found in contents.values():
        expiry.prune(found.current, serial)


def _last_serial(contents: Iterable[expiry.FolderContents], ages: expiry.Ages) -> int:
    """Return the highest serial number that has been used, whether it is seen in these folders or only remembered."""
    seen = [serial_of(backup) for found in contents for backup in found.current.backups]
    return max([ages.last_serial, *seen])


def _has_just_had_a_backup(series: Series, date: str) -> bool:
    """Tell whether either of a series' last two backups has this date.

    A machine may show the same wrong date each time that it starts. If only the last backup were looked at, each
    start would make two more, and push good backups out.
    """
    return any(backup.name.startswith(date) for backup in series.backups[-2:])


def _copy_and_check(database: Path, target: Path) -> None:
    """Copy the database to the target. If the copy is empty or damaged, delete it and raise `Refused`."""
    check_room(database, target)
    files.copy(database, target)
    try:
        if not files.check(target):
            raise Refused("It is empty.")
    except Refused:
        target.unlink()
        raise Refused(f"{database} is damaged, so no backup was kept: `holecard restore FILE` puts one back.") from None


def _copy_to_another_folder(database: Path, target: Path) -> None:
    """Make a checked copy beside the database, and then move it to the target within a time limit.

    Copying straight to a folder that hung would hold the database open.
    """
    within(USUAL_SECONDS, target.parent, partial(check_room, database, target))
    waiting = files.beside(database, ".outgoing")
    try:
        _copy_and_check(database, waiting)
        seconds = _LEAST_MOVING_SECONDS + waiting.stat().st_size / _SLOWEST_BYTES_A_SECOND
        within(seconds, target.parent, partial(_move_whole, waiting, target))
    finally:
        expiry.delete([waiting])


def _move_whole(source: Path, target: Path) -> None:
    """Move a file, perhaps to another disk, so that it takes the target's name only once all of it is written."""
    half_made = files.beside(target, ".partial")
    create_private(half_made)
    shutil.move(source, half_made, shutil.copyfile)
    keep_private(half_made)
    with half_made.open("r+b") as file:
        os.fsync(file.fileno())
    half_made.replace(target)


def _may_be_ours(owner: Owner, series: Series, league: str, application: int | None, *, is_shared: bool) -> bool:
    """Tell whether a series may be this league's or, if `league` is empty because it is unknown, this bot's.

    A series that names no league is taken to be ours unless its folder may be shared with others.
    """
    if not owner.league:
        return not is_shared
    if league:
        return owner.league == league
    if is_shared and application:
        return expiry.was_made_by(bot_tag(application), owner, series)
    return True


def _made_at(backup: Path) -> int:
    """Return when a backup was last written, in nanoseconds, or 0 if its file does not answer."""
    with suppress(OSError):
        return within(USUAL_SECONDS, backup, backup.stat).st_mtime_ns
    return 0
