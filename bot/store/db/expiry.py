"""Deleting each copy of the database once seven newer backups have been made. All of this blocks."""

import glob
import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.store.db import files
from bot.store.db.backup_names import Owner, Series, bot_tag, is_only_a_date, lasting_list, series_in
from bot.store.db.time_limits import USUAL_SECONDS, within

log = logging.getLogger(__name__)

KEPT = 7
_LEFT_BESIDE_THE_DATABASE = ("format-*", "replaced-*", "restoring*", "outgoing*")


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


def prune(current: Series) -> None:
    """Delete all but the newest backups, and the list of their order once it names none of them."""
    stuck = delete(current.backups[:-KEPT])
    left = [*stuck, *current.backups[-KEPT:]]
    if current.order_list and not any(map(is_only_a_date, left)):
        delete([current.order_list])


def age_other_copies(database: Path, usual: Path, where: Path, others: dict[Owner, Series], owner: Owner) -> None:
    """Count a new backup against each copy outside the current series, and delete those that it is the seventh for.

    Those are what an upgrade or a restore left, this bot's backups of another league, and those in the usual folder
    once another is chosen. `others` is the rest of the folder `where` the new backup is.
    """
    copies = dict(_left_beside(database))
    if where == usual:
        copies |= _whole_series(usual, others, owner)
    else:
        related = {other: series for other, series in others.items() if _is_related(owner, other, series)}
        copies |= _whole_series(where, related, owner)
        in_the_usual = series_in(usual)
        stand_ins = in_the_usual.pop(owner, Series())  # More may join these, whenever the chosen folder fails.
        copies |= {str(path): [path] for path in (*stand_ins.half_made, *stand_ins.backups)}
        copies |= _whole_series(usual, in_the_usual, owner)

    ages_file = files.beside(database, ".ages")
    ages: dict[str, int] = {}
    with suppress(OSError, ValueError):
        ages = json.loads(ages_file.read_text())
    for key, paths in copies.items():
        ages[key] = ages.get(key, 0) + 1
        if ages[key] >= KEPT and not delete(paths):
            del ages[key]
    # A copy that was not seen today may be in a folder that is out of reach, so its age is kept for a time.
    ages = {key: age if key in copies else age + 1 for key, age in ages.items() if key in copies or age < 2 * KEPT}
    if ages:
        files.write_whole(ages_file, json.dumps(ages).encode())
    else:
        ages_file.unlink(missing_ok=True)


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


def _is_related(owner: Owner, other: Owner, series: Series) -> bool:
    return other.league == owner.league or was_made_by(owner.bot, other, series)


def _left_beside(database: Path) -> Iterator[tuple[str, list[Path]]]:
    for kind in _LEFT_BESIDE_THE_DATABASE:
        for path in database.parent.glob(f"{glob.escape(database.name)}.{kind}"):
            yield f"{path.name} {path.stat().st_mtime_ns}", [path]


def _whole_series(where: Path, found: dict[Owner, Series], current: Owner) -> dict[str, list[Path]]:
    """Return each series' files under the path of its newest, so that a series which still grows never gets old."""
    copies = {}
    for owner, series in found.items():
        paths = [*series.half_made, *series.backups]
        lists = [series.order_list] if series.order_list else []
        if owner.league not in ("", current.league):
            lists.append(lasting_list(where, owner.league))
        copies[str((paths or lists)[-1])] = [*paths, *lists]
    return copies
