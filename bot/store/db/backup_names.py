"""This module tells from the names in a folder who made each daily backup, and in which order. It blocks.

A name such as `2026-03-14-42-1a2b3c4d-9f8e7d6c.db` gives the date, a serial number, the league and the bot. The order
comes from the serial number, since the clock may have been wrong. Up to format 3 a name was only a date, and a list in
the same folder gave each league's backups in order.
"""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.store.db.time_limits import USUAL_SECONDS, within

_NAME = re.compile(r"\d{4}-\d\d-\d\d-(?P<serial>\d+)-(?P<league>\w+)-(?P<bot>[0-9a-f]{8})\.db")
_ONLY_A_DATE = re.compile(r"\d{4}-\d\d-\d\d(\.\d+)?\.db")
_ORDER_LIST = re.compile(r"holecard-order-(?P<league>\w*)\.txt")
_LASTING_LIST = "holecard-lasting-{}.jsonl"


class Owner(NamedTuple):
    """An owner is the league and the bot that made a backup. Either is empty if no name or list says what it is."""

    league: str = ""
    bot: str = ""


@dataclass
class Series:
    """A series is the files that one owner has in one folder."""

    backups: list[Path] = field(default_factory=list)
    """The oldest backup comes first."""
    half_made: list[Path] = field(default_factory=list)
    """These files were left by backups that were cut short, or that are still being written."""
    order_list: Path | None = None
    """This file gives the order of the backups that are named only by date."""


def bot_tag(application: int) -> str:
    """Return what stands for a Discord application in a backup's name."""
    return f"{application & 0xFFFFFFFF:08x}"


def name_for(date: str, serial: int, owner: Owner) -> str:
    return f"{date}-{serial}-{owner.league}-{owner.bot}.db"


def serial_of(backup: Path) -> int:
    """Return a backup's serial number, which is 0 if its name is only a date."""
    match = _NAME.fullmatch(backup.name)
    return int(match["serial"]) if match else 0


def is_named_like_a_backup(path: Path) -> bool:
    """Tell whether a file has the kind of name that a daily backup has."""
    return bool(_NAME.fullmatch(path.name) or _ONLY_A_DATE.fullmatch(path.name))


def lasting_list(folder: Path, league: str) -> Path:
    """Return the path that a league's list of lasting records has in a folder of backups."""
    return folder / _LASTING_LIST.format(league)


def series_in(folder: Path) -> dict[Owner, Series]:
    """Sort a folder's daily backups by their owners. Any other file is left out."""
    paths = within(USUAL_SECONDS, folder, lambda: sorted(folder.iterdir()) if folder.exists() else [])
    found: dict[Owner, Series] = defaultdict(Series)
    listed: dict[str, list[tuple[Owner, int]]] = defaultdict(list)
    for path in paths:
        if match := _ORDER_LIST.fullmatch(path.name):
            owner = Owner(match["league"])
            found[owner].order_list = path
            for place, name in enumerate(_names_in(path)):
                listed[name].append((owner, place))

    places: dict[tuple[Owner, Path], int] = {}
    for path in paths:
        whole_name, partial_suffix, _ = path.name.partition(".partial")
        for owner, place in _owners_and_places(whole_name, listed):
            if partial_suffix:
                found[owner].half_made.append(path)
            else:
                places[owner, path] = place
    for owner, path in sorted(places, key=lambda backup: places[backup]):
        found[owner].backups.append(path)
    return dict(found)


def _owners_and_places(name: str, listed: dict[str, list[tuple[Owner, int]]]) -> list[tuple[Owner, int]]:
    """Return who made a file, and its place in their order. Two leagues may both have listed one date as their own."""
    if match := _NAME.fullmatch(name):
        return [(Owner(match["league"], match["bot"]), int(match["serial"]))]
    if _ONLY_A_DATE.fullmatch(name):
        return listed.get(name) or [(Owner(), 0)]
    return []


def _names_in(order_list: Path) -> list[str]:
    """Return the names in a list of order, or none if the list cannot be read."""
    with suppress(OSError):  # The list may be another bot's, which must not stop this bot's backups.
        return within(USUAL_SECONDS, order_list, partial(order_list.read_text, errors="replace")).split()
    return []
