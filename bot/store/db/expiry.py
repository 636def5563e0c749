"""This module deletes each copy of the database once seven newer backups have been made. Everything in it blocks.

A backup in the current series, which is the one that new backups join, expires by its serial number. Any other copy,
such as an earlier league's backup or a file left by an upgrade, has its age counted in a file beside the database.
"""

import glob
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.store.db import files
from bot.store.db.backup_names import Owner, Series, bot_tag, lasting_list, serial_of, series_in
from bot.store.db.time_limits import USUAL_SECONDS, within

log = logging.getLogger(__name__)

KEPT = 7
_UNSEEN_AGE_LIMIT = 365
_LAST_SERIAL = "last serial"
_LEFT_BESIDE_THE_DATABASE = ("format-*", "replaced-*", "restoring*", "outgoing*")

Copies = dict[str, list[Path]]
"""This lists the files of each copy, under a key that changes if the copy does."""


class FolderContents(NamedTuple):
    """A folder's daily backups are divided into the series that the next backup will join, and all other series."""

    folder: Path
    is_usual: bool
    """The usual folder is the one beside the database, as opposed to a folder that the host has chosen."""
    current: Series
    others: dict[Owner, Series]


def look_in(folder: Path, owner: Owner, *, is_usual: bool) -> FolderContents:
    """Find a folder's daily backups, and tell an owner's current series from the others.

    The current series begins with the league's backups from older formats, which are named only by date. A chosen
    folder may hold anyone's files, so there such a backup is left out altogether unless a list names it.
    """
    others = series_in(folder)
    unlisted = others.pop(Owner(), Series())
    listed = others.pop(Owner(owner.league), Series())
    named = others.pop(owner, Series())
    parts = [unlisted, listed, named] if is_usual else [listed, named]
    backups = [path for part in parts for path in part.backups]
    half_made = [path for part in parts for path in part.half_made]
    return FolderContents(folder, is_usual, Series(backups, half_made, listed.order_list), others)


def prune(series: Series, last_serial: int) -> None:
    """Delete a series' backups that have seven newer ones in any folder, and its list of order once that names none."""
    seven_serials_behind = {path for path in series.backups if serial_of(path) + KEPT <= last_serial}
    before_the_last_seven = set(series.backups[:-KEPT])
    expired = seven_serials_behind | before_the_last_seven
    stuck = delete(expired)
    left = [path for path in series.backups if path not in expired or path in stuck]
    # The list gives the order of the backups that have no serial number.
    if series.order_list and all(serial_of(path) for path in left):
        delete([series.order_list])


def other_copies(database: Path, contents: Iterable[FolderContents], owner: Owner) -> Copies:
    """Find our copies outside the current series: what upgrades and restores have left, and our other series."""
    copies = dict(_left_beside(database))
    for found in contents:
        for other, series in found.others.items():
            if _is_ours(owner, other, series, found.is_usual):
                copies |= _as_one_copy(found.folder, other, series, owner.league)
    return copies


@dataclass
class Ages:
    """A copy's age is how many backups have been made since it was first seen outside the current series."""

    file: Path
    by_copy: dict[str, int]
    last_serial: int
    """The last backup's serial number is remembered for the days on which its folder is out of reach."""

    @classmethod
    def of(cls, database: Path) -> "Ages":
        """Read the ages that are stored beside a database. A missing or damaged file gives none."""
        file = files.beside(database, ".ages")
        stored: dict[str, int] = {}
        with suppress(OSError, ValueError):
            stored = json.loads(file.read_text())
        last_serial = stored.pop(_LAST_SERIAL, 0)
        return cls(file, stored, last_serial)

    def count_a_backup(self, serial: int, copies: Copies) -> None:
        """Add a new backup to each copy's age, delete the copies that have reached seven, and store the other ages."""
        # A copy that is not seen today may be in a folder that is out of reach, so it goes on ageing for a time.
        remembered = [key for key, age in self.by_copy.items() if age < _UNSEEN_AGE_LIMIT]
        ages = {key: self.by_copy.get(key, 0) + 1 for key in (*remembered, *copies)}
        for key, paths in copies.items():
            if ages[key] >= KEPT:
                stuck = delete(paths)
                if not stuck:
                    del ages[key]
        files.write_whole(self.file, json.dumps({_LAST_SERIAL: serial, **ages}).encode())


def was_made_by(bot: str, owner: Owner, series: Series) -> bool:
    """Tell whether the bot with this tag made a series. If the names are only dates, the last backup is read."""
    if owner.bot or not series.backups:
        return owner.bot == bot
    last = series.backups[-1]
    with suppress(OSError):
        applications = within(USUAL_SECONDS, last, partial(files.applications_of, last))
        return bot in map(bot_tag, applications)
    return False


def delete(paths: Iterable[Path]) -> list[Path]:
    """Delete each file that can be deleted. Tell the host of the files that cannot, and return them."""
    stuck = []
    for path in paths:
        try:
            within(USUAL_SECONDS, path, partial(path.unlink, missing_ok=True))
        except OSError as error:
            words = f"The old copy {path} cannot be deleted ({error.strerror}), and may hold names: delete it by hand."
            log.warning("%s", words, extra={"kind": f"delete {path.name}", "report": words})
            stuck.append(path)
    return stuck


def _is_ours(owner: Owner, other: Owner, series: Series, is_usual: bool) -> bool:
    """Tell whether a series is of our league or our bot. In the usual folder, a series that names no bot is too."""
    return other.league == owner.league or (is_usual and not other.bot) or was_made_by(owner.bot, other, series)


def _left_beside(database: Path) -> Iterator[tuple[str, list[Path]]]:
    """Yield a key and the file for each copy that an upgrade, a restore or a backup has left beside the database."""
    for kind in _LEFT_BESIDE_THE_DATABASE:
        for path in database.parent.glob(f"{glob.escape(database.name)}.{kind}"):
            yield f"{path.name} {path.stat().st_mtime_ns}", [path]


def _as_one_copy(folder: Path, owner: Owner, series: Series, current_league: str) -> Copies:
    """Return all of a series' files, with its lists, as one copy that expires together.

    The key is the path of the newest backup, so that a series which is still growing never gets old.
    """
    paths = [*series.half_made, *series.backups]
    lists = [series.order_list] if series.order_list else []
    if owner.league not in ("", current_league):
        lists.append(lasting_list(folder, owner.league))
    newest = paths[-1] if paths else lists[-1]
    return {str(newest): [*paths, *lists]}
