"""This module checks the host's own computer. Each check yields its findings, and may end by refusing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot import config, private_files
from bot.cli import consent
from bot.cli.autostart.command import whether_running
from bot.cli.doctor.findings import Finding, counted, fault
from bot.engine.refusal import Refused
from bot.language.phrases import ENGLISH
from bot.store.db import backups, files, time_limits


def settings_file() -> Iterator[Finding]:
    """Say where the settings come from, and check that .env is private and has no misspelt name."""
    path = config.ENV_FILE.resolve()
    if not path.is_file():
        yield Finding(f"There is no .env in {path.parent}, so the settings come from the environment.")
        return
    yield Finding(f"They come from {path} and the environment.")
    if not private_files.is_private(path):
        yield fault(
            "Other users of this computer can read the token: `holecard run` shuts them out. "
            "If it has run, this disk cannot keep a file private, so move Holecard to your home folder."
        )
    for name in config.unknown_names():
        yield fault(f"{name} in .env is no setting: check its spelling against .env.example.")


def database(settings: config.Settings) -> Iterator[Finding]:
    """Check that the database can be written, is neither lost nor damaged, and has room on its disk."""
    path = settings.database
    nearest_folder = next(parent for parent in path.parents if parent.exists())
    _refuse_if_unwritable(path, nearest_folder)
    files.check_sqlite()
    if lost := _why_lost(settings):
        raise Refused(lost)
    if path.exists():
        format_number = files.check(files.prepare_for_reading(path))
        if format_number:  # An empty file has the format 0, and nothing to count.
            yield _contents(path)
        yield Finding(f"{path} is sound as a file. `holecard audit` checks its rounds and totals.")
    else:
        yield Finding(f"{path} will be made when the bot first runs.")
    free_bytes = shutil.disk_usage(nearest_folder).free
    free_megabytes = free_bytes // 10**6
    if free_bytes < backups.SPARE_BYTES:
        raise Refused(f"Only {free_megabytes:,} MB of its disk is free: delete something, or play will stop.")
    yield Finding(f"{free_megabytes:,} MB of its disk is free.")


def _refuse_if_unwritable(path: Path, nearest_folder: Path) -> None:
    """Refuse unless this user can write the database, its lock, its backups and the nearest folder that exists."""
    if path.is_dir() or not nearest_folder.is_dir():
        raise files.unwritable(path, "it is a folder, or lies inside a file")
    for needed in (nearest_folder, path, Path(f"{path}.lock"), backups.folder(path)):
        if needed.exists() and not os.access(needed, os.R_OK | os.W_OK):
            raise files.unwritable(path, f"{needed} is not this user's to write")


def _contents(path: Path) -> Finding:
    """Say how many servers, conversations and open tables a database holds."""
    servers, conversations, tables = files.census(path)
    others = f", {counted(conversations, 'conversation')}" if conversations else ""
    return Finding(f"It holds {counted(servers, 'server')}{others} and {counted(tables, 'open table')}.")


def _why_lost(settings: config.Settings) -> str | None:
    """Return words that say that the league is missing, or None if it is not or that cannot be told."""
    with suppress(Refused):  # Discord could not be asked, and the check of Discord says why.
        return consent.lost_league_advice(settings)
    return None


def daily_backups(settings: config.Settings) -> Iterator[Finding]:
    """Name the last daily backup, and check that the backups' folder answers in time and can take another."""
    last = backups.latest(settings.database, settings.backups, settings.application)
    yield Finding(f"The last daily backup is {last}." if last else "The bot makes a backup when it runs.")
    folder = backups.folder(settings.database, settings.backups)
    try:
        time_limits.within(time_limits.USUAL_SECONDS, folder, partial(_check_the_backups_folder, settings))
    except TimeoutError as error:
        raise backups.out_of_reach(folder, error.strerror) from None


def _check_the_backups_folder(settings: config.Settings) -> None:
    """Refuse if the folder that the host chose for backups cannot be written, or there is no room for a backup."""
    chosen = settings.backups
    if chosen:
        needed = chosen if chosen.exists() else chosen.parent
        if not (needed.is_dir() and os.access(needed, os.R_OK | os.W_OK)):
            raise backups.out_of_reach(chosen, f"{needed} is not a folder that can be written")
    backups.check_room(settings.database, backups.folder(settings.database, chosen) / "backup")


def running(path: Path) -> Iterator[Finding]:
    """Say whether a bot is running on this database. It is a fault only if the bot stopped for a second copy."""
    words = whether_running(path)
    yield fault(words) if consent.stopped_file(path).exists() else Finding(words)


def pictures() -> Iterator[Finding]:
    """Check that this Python can draw a picture."""
    try:
        from bot.chat.pictures.felt.question import draw_question

        picture = draw_question(("As", "Kh"), "9d", ENGLISH)
    except Exception as error:
        yield fault(
            f"A picture cannot be drawn ({error!r}), so tables go without: "
            "run the README's line again, with a Python from python.org."
        )
    else:
        yield Finding(f"A hand was drawn, in {len(picture) / 1000:.1f} kB.")
