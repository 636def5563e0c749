"""The checks of the host's own computer."""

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
    path = settings.database
    folder = next(parent for parent in path.parents if parent.exists())
    if path.is_dir() or not folder.is_dir():
        raise files.unwritable(path, "it is a folder, or lies inside a file")
    for needed in (folder, path, Path(f"{path}.lock"), backups.folder(path)):
        if needed.exists() and not os.access(needed, os.R_OK | os.W_OK):
            raise files.unwritable(path, f"{needed} is not this user's to write")
    files.check_sqlite()
    if lost := _why_lost(settings):
        raise Refused(lost)
    if path.exists():
        if files.check(files.at_rest(path)):
            servers, conversations, tables = files.census(path)
            others = f", {counted(conversations, 'conversation')}" if conversations else ""
            yield Finding(f"It holds {counted(servers, 'server')}{others} and {counted(tables, 'open table')}.")
        yield Finding(f"{path} is sound as a file. `holecard audit` checks its rounds and totals.")
    else:
        yield Finding(f"{path} will be made when the bot first runs.")
    free = shutil.disk_usage(folder).free
    if free < backups.SPARE_BYTES:
        raise Refused(f"Only {free // 10**6:,} MB of its disk is free: delete something, or play will stop.")
    yield Finding(f"{free // 10**6:,} MB of its disk is free.")


def _why_lost(settings: config.Settings) -> str | None:
    with suppress(Refused):  # Discord could not be asked, and the last check says why.
        return consent.why_lost(settings)
    return None


def daily_backups(settings: config.Settings) -> Iterator[Finding]:
    last = backups.latest(settings.database, settings.backups, settings.application)
    yield Finding(f"The last daily backup is {last}." if last else "The bot makes a backup when it runs.")
    folder = backups.folder(settings.database, settings.backups)
    try:
        time_limits.within(time_limits.USUAL_SECONDS, folder, partial(_check_the_backups_folder, settings))
    except TimeoutError as error:
        raise backups.out_of_reach(folder, error.strerror) from None


def _check_the_backups_folder(settings: config.Settings) -> None:
    if chosen := settings.backups:
        needed = chosen if chosen.exists() else chosen.parent
        if not (needed.is_dir() and os.access(needed, os.R_OK | os.W_OK)):
            raise backups.out_of_reach(chosen, f"{needed} is not a folder that can be written")
    backups.check_room(settings.database, backups.folder(settings.database, chosen) / "backup")


def running(path: Path) -> Iterator[Finding]:
    words = whether_running(path)
    yield fault(words) if consent.stopped_file(path).exists() else Finding(words)


def pictures() -> Iterator[Finding]:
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
