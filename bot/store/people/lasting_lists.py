"""This module keeps the files that list the lasting records and the holders of the champion's role. It blocks.

One list is beside the database and another is among the backups. A record that is only in a list has yet to be carried
out. People are listed by a hash, except that a role's holder is listed by id, since Discord cannot list the holders.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from bot.private_files import create_private
from bot.store.db import backup_names, backups, files
from bot.store.db.time_limits import USUAL_SECONDS, within
from bot.store.league.role_holders import RoleHolder
from bot.store.people import lasting
from bot.store.people.lasting import Kind, Record

log = logging.getLogger(__name__)

Line = Record | RoleHolder
_UNWRITTEN = "What must outlive a restore could not be written everywhere: %s"


def beside(database: Path) -> Path:
    """Return the path of the list that is kept beside a database."""
    return files.beside(database, ".lasting")


def among_backups(folder: Path, database: Path) -> Path:
    """Return the path of a database's list in a folder of backups."""
    return backup_names.lasting_list(folder, files.league_of(database))


def read(file: Path) -> set[Line]:
    """Read one list, which is empty if its file is missing. A damaged line is passed over."""
    if not file.exists():
        return set()
    lines: set[Line] = set()
    for text in file.read_bytes().splitlines():
        if not text.strip():
            continue
        try:
            lines.add(msgspec.json.decode(text, type=Line))
        except ValueError:
            log.warning("A line of %s is damaged, and is passed over", file)
    return lines


def read_all(database: Path, chosen: Path | None) -> set[Line]:
    """Read all of this bot's lists. A list that does not answer is passed over, since writing to it will warn."""
    lines: set[Line] = set()
    with suppress(OSError):
        lines |= read(beside(database))
    for folder in {backups.folder(database), backups.folder(database, chosen)}:
        with suppress(OSError):
            lines |= read_among_backups(folder, database, USUAL_SECONDS)
    return lines


def read_among_backups(folder: Path, database: Path, seconds: float) -> set[Line]:
    """Read a folder's lists, waiting this long for each. Holders of roles are taken only from this league's list."""
    own = among_backups(folder, database)
    lines = within(seconds, own, partial(read, own))
    for file in backups.lasting_lists(folder, database) - {own}:
        lines |= {line for line in within(seconds, file, partial(read, file)) if isinstance(line, Record)}
    return lines


def append(database: Path, record: Record) -> None:
    """Leave a record for the bot to carry out. A bot that is rewriting the list just now may drop it."""
    create_private(beside(database))
    with beside(database).open("ab") as file:
        file.write(b"\n" + msgspec.json.encode(record) + b"\n")


def write(database: Path, in_force: Iterable[Line], ended_by: float) -> None:
    """Bring the list beside the database up to date, leaving out the breaks that had ended by `ended_by`."""
    try:
        _merge(beside(database), set(in_force), ended_by)
    except OSError as error:
        log.warning(_UNWRITTEN, error)


def copy_to_backups(database: Path, chosen: Path | None, ended_by: float, seconds: float) -> None:
    """Bring the lists among the backups up to date, waiting this long for each. A later call mends any that fails."""
    usual = backups.folder(database)
    folders = {chosen or usual}
    if usual.exists():
        folders.add(usual)
    for folder in folders:
        file = among_backups(folder, database)
        try:
            within(seconds, file, partial(_copy, beside(database), file, ended_by))
        except OSError as error:
            log.warning(_UNWRITTEN, error)


def is_over(line: Line, ended_by: float) -> bool:
    """Tell whether a line is a break that had ended by a time, which no list needs to keep."""
    return isinstance(line, Record) and line.kind is Kind.BREAK and line.at <= ended_by


def _copy(source: Path, target: Path, ended_by: float) -> None:
    target.parent.mkdir(exist_ok=True)
    _merge(target, read(source), ended_by)


def _merge(file: Path, lines: set[Line], ended_by: float) -> None:
    """Add these lines' records to a list, and replace its holders of roles with theirs.

    Records that are superseded or over are dropped. The file changes whole or not at all.
    """
    before = read(file)
    holders = {line for line in lines if isinstance(line, RoleHolder)}
    records = lasting.still_needed(line for line in lines | before if isinstance(line, Record))
    after = {*holders, *(record for record in records if not is_over(record, ended_by))}
    if after != before or not file.exists():
        encoded = sorted(msgspec.json.encode(line) + b"\n" for line in after)
        files.write_whole(file, b"".join(encoded))
