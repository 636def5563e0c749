"""Deleting each copy of the database once seven newer backups have been made. All of this blocks."""

import glob
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.store.db import files
from bot.store.db.backup_names import Owner, Series, bot_tag, lasting_list, serial_of
from bot.store.db.time_limits import USUAL_SECONDS, within

log = logging.getLogger(__name__)

KEPT = 7
_UNSEEN_AGE_LIMIT = 365
_LAST_SERIAL = "last serial"
_LEFT_BESIDE_THE_DATABASE = ("format-*", "replaced-*", "restoring*", "outgoing*")

Copies = dict[str, list[Path]]
"""Each copy's files, under a key that changes if the copy does."""


def take_current(found: dict[Owner, Series], owner: Owner, *, is_usual: bool) -> Series:
    """Take out of a folder's findings the series that the next backup will join, with those named only by date.

    A chosen folder may hold anyone's files, so there a backup that no list names is not ours.
    """
    unlisted = found.pop(Owner(), Series())
    listed = found.pop(Owner(owner.league), Series())
    named = found.pop(owner, Series())
    parts = [unlisted, listed, named] if is_usual else [listed, named]
    backups = [path for part in parts for path in part.backups]
    half_made = [path for part in parts for path in part.half_made]
    return Series(backups, half_made, listed.order_list)


def prune(series: Series, last_serial: int) -> None:
    """Delete the backups that have seven newer ones in any folder, and the list of their order once it names none."""
    too_old = [path for path in series.backups if serial_of(path) + KEPT <= last_serial]
    expired = {*too_old, *series.backups[:-KEPT]}
    left = {*series.backups} - expired | {*delete(expired)}
    if series.order_list and all(map(serial_of, left)):
        delete([series.order_list])


def other_copies(database: Path, usual: Path, found: dict[Path, dict[Owner, Series]], owner: Owner) -> Copies:
    """Find what upgrades and restores have left, and this bot's other series among those `found` in each folder."""
    copies = dict(_left_beside(database))
    for where, others in found.items():
        ours = {other: series for other, series in others.items() if _is_ours(owner, other, series, where == usual)}
        copies |= _whole_series(where, ours, owner)
    return copies


@dataclass
class Ages:
    """How many backups have been made since each copy outside the current series was first seen."""

    file: Path
    by_copy: dict[str, int]
    last_serial: int
    """This is remembered for the days on which the folder that has that backup is out of reach."""

    @classmethod
    def of(cls, database: Path) -> "Ages":
        file = files.beside(database, ".ages")
        stored: dict[str, int] = {}
        with suppress(OSError, ValueError):
            stored = json.loads(file.read_text())
        last_serial = stored.pop(_LAST_SERIAL, 0)
        return cls(file, stored, last_serial)

    def count_a_backup(self, serial: int, copies: Copies) -> None:
        """Count a new backup against each copy, and delete those for which it is the seventh."""
        # A copy that is not seen today may be in a folder that is out of reach, so it goes on ageing for a time.
        unseen = {key: age for key, age in self.by_copy.items() if age < _UNSEEN_AGE_LIMIT}
        ages = {key: self.by_copy.get(key, 0) + 1 for key in (*unseen, *copies)}
        for key, paths in copies.items():
            if ages[key] >= KEPT and not delete(paths):
                del ages[key]
        files.write_whole(self.file, json.dumps({_LAST_SERIAL: serial, **ages}).encode())


def was_made_by(bot: str, owner: Owner, series: Series) -> bool:
    """Tell whether a bot made a series. If its names are only dates, its last backup is asked."""
    if owner.bot or not series.backups:
        return owner.bot == bot
    last = series.backups[-1]
    with suppress(OSError):
        return bot in map(bot_tag, within(USUAL_SECONDS, last, partial(files.applications_of, last)))
    return False


def delete(paths: Iterable[Path]) -> list[Path]:
    """Delete each file that can be deleted. Tell the host of the others, and return them."""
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
    """Tell whether a series is of our league or our bot. In the usual folder, one that names no bot is ours too."""
    return other.league == owner.league or (is_usual and not other.bot) or was_made_by(owner.bot, other, series)


def _left_beside(database: Path) -> Iterator[tuple[str, list[Path]]]:
    for kind in _LEFT_BESIDE_THE_DATABASE:
        for path in database.parent.glob(f"{glob.escape(database.name)}.{kind}"):
            yield f"{path.name} {path.stat().st_mtime_ns}", [path]


def _whole_series(where: Path, found: dict[Owner, Series], current: Owner) -> Copies:
    """Return each series' files under the path of its newest, so that a series which still grows never gets old."""
    copies = {}
    for owner, series in found.items():
        paths = [*series.half_made, *series.backups]
        lists = [series.order_list] if series.order_list else []
        if owner.league not in ("", current.league):
            lists.append(lasting_list(where, owner.league))
        copies[str((paths or lists)[-1])] = [*paths, *lists]
    return copies
