"""Checking an installation, and saying how to mend it. It changes no setting and no data."""

import asyncio
import logging
import os
import shutil
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot import config
from bot.cli import consent
from bot.cli.autostart.command import whether_running
from bot.engine.refusal import Refused, file_refusal
from bot.store import slowdowns
from bot.store.db import backups, files

_RECENT_SECONDS = 14 * 24 * 60 * 60


class Finding(NamedTuple):
    words: str
    well: bool = True


def doctor(_: Namespace) -> int:
    logging.disable()  # Whatever matters is reported here.
    settings, faults = config.load(), 0
    for topic, findings in (
        ("Settings", _settings()),
        ("Database", _database(settings)),
        ("Backups", _backups(settings)),
        ("Bot", _bot(settings.database)),
        ("Discord", _discord(settings)),
    ):
        print(topic)
        for finding in _until_refused(findings):
            print(f"  {'ok ' if finding.well else 'FIX'}  {finding.words}", flush=True)
            faults += not finding.well
    return 1 if faults else 0


def _until_refused(findings: Iterator[Finding]) -> Iterator[Finding]:
    try:
        yield from findings
    except Refused as refusal:
        yield Finding(str(refusal), well=False)
    except OSError as error:
        yield Finding(str(file_refusal(error)), well=False)


def _settings() -> Iterator[Finding]:
    path = config.ENV_FILE.resolve()
    if not path.is_file():
        yield Finding(f"There is no .env in {path.parent}, so the settings come from the environment.")
        return
    yield Finding(f"They come from {path} and the environment.")
    if os.name == "posix" and path.stat().st_mode & 0o077:
        yield Finding(f'Other users of this machine can read the token: run `chmod 600 "{path}"`.', well=False)
    for name in config.unknown_names():
        yield Finding(f"{name} in .env is no setting: check its spelling against .env.example.", well=False)


def _database(settings: config.Settings) -> Iterator[Finding]:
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
            others = f", {_many(conversations, 'conversation')}" if conversations else ""
            yield Finding(f"It holds {_many(servers, 'server')}{others} and {_many(tables, 'open table')}.")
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


def _backups(settings: config.Settings) -> Iterator[Finding]:
    last = backups.latest(settings.database, settings.backups)
    yield Finding(f"The last daily backup is {last}." if last else "The bot makes a backup when it runs.")
    if chosen := settings.backups:
        needed = chosen if chosen.exists() else chosen.parent
        if not (needed.is_dir() and os.access(needed, os.R_OK | os.W_OK)):
            raise backups.out_of_reach(chosen, f"{needed} is not a folder that can be written")
    backups.check_room(settings.database, backups.folder(settings.database, chosen) / "backup")


def _bot(database: Path) -> Iterator[Finding]:
    yield Finding(whether_running(database), well=not consent.stopped_file(database).exists())
    if (slowdown := slowdowns.last(database)) and time.time() < slowdown.at + _RECENT_SECONDS:
        when = time.strftime("%Y-%m-%d at %H:%M", time.localtime(slowdown.at))
        yield Finding(f"At busy times, last on {when}, {slowdown}.")


def _many(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def _discord(settings: config.Settings) -> Iterator[Finding]:
    from bot.chat.gateway import account, application

    config.check_token(settings.token)
    known = asyncio.run(account.look_up(settings))
    yield Finding(f"The token is that of the application {known.name}.")
    yield from (Finding(problem, well=False) for problem in application.problems(known))
    yield from map(Finding, application.links(known))
