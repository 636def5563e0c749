"""The two starts that need a person's word: with no league where there was one, and after meeting a second copy."""

import asyncio
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from bot.config import Settings, check_token
from bot.engine.refusal import Refused
from bot.store.db import backups, files

Say = Callable[[str], None]
_POLL_SECONDS = 2


def stopped_file(database: Path) -> Path:
    """It is there from when the bot stops for a second copy until a person starts it, and says why."""
    return files.beside(database, ".stopped")


def why_lost(settings: Settings, *, wait: bool = False) -> str | None:
    """None if there is a database, or this is the bot's first start anywhere."""
    if not files.is_missing(settings.database):
        return None
    backup = backups.latest(settings.database, settings.backups, settings.application)
    if not (backup or _has_dealt(settings, wait)):
        return None
    restore = f'run `holecard restore "{backup}"`' if backup else "give a backup's path to `holecard restore`"
    return (
        f"This bot has dealt before, but {settings.database} is missing or empty: copy the old data folder's files "
        f"into {settings.database.parent}, or {restore}, or to start afresh run `holecard run --new`."
    )


def refuse_to_replace(database: Path) -> None:
    if not files.is_missing(database):
        raise Refused(
            f"There is a league in {database} already: leave out --new to play it, or move it away to start afresh."
        )


def wait_for_a_league(settings: Settings, say: Say, *, wait: bool) -> bool:
    """Wait until a lost league is there again, or the host asks for a new one, and return whether they did.

    With nobody to ask, it refuses unless it is to `wait`.
    """
    while why := why_lost(settings, wait=wait):
        say(why)
        answer = _ask("Press Enter once it is there, or type new to start an empty league.", say)
        if answer is None and not wait:
            raise Refused(why)
        if answer is None:
            _wait_until(lambda: not files.is_missing(settings.database), settings.database, say)
        elif answer == "new":
            return True
    return False


def wait_to_be_wanted(database: Path, say: Say) -> None:
    if stopped_file(database).exists():
        say(stopped_file(database).read_text(encoding="utf-8", errors="replace"))
        if _ask(f"Press Enter, or delete {stopped_file(database)}, to start this one again.", say) is None:
            _wait_until(lambda: not stopped_file(database).exists(), database, say)


def _has_dealt(settings: Settings, wait: bool) -> bool:
    from bot.chat import running
    from bot.chat.gateway import account

    check_token(settings.token)
    failures = count(1)
    while True:
        try:
            return asyncio.run(account.has_dealt(settings))
        except account.Unreachable as why:
            if not wait:
                raise
            time.sleep(running.pause_after(next(failures), why))


def _ask(question: str, say: Say) -> str | None:
    """None if there is no console. A panel's is a pipe, and shows only whole lines."""
    say(question)
    line = sys.stdin.readline()
    return line.strip().lower() if line else None


def _wait_until(ready: Callable[[], bool], database: Path, say: Say) -> None:
    """And until no other program is using the database, or still copying it in."""
    say("There is nobody here to ask, so the bot waits.")
    before = None
    while True:
        time.sleep(_POLL_SECONDS)
        state = database.exists() and (database.stat().st_size, database.stat().st_mtime_ns)
        if state == before and ready() and not files.in_use_since(database):
            return
        before = state
