"""This module holds the bot back from the two kinds of start that need a person's consent.

One is a start with no database, by a bot that has dealt before. The other is the first start after the bot stopped
because a second copy of it was running.
"""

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
    """Return the path of the file that says why the bot stopped for a second copy of itself.

    The file exists from that stop until a person starts the bot again.
    """
    return files.beside(database, ".stopped")


def lost_league_advice(settings: Settings, *, wait: bool = False) -> str | None:
    """Return words that tell the host that their league is missing, and how to get it back.

    Return None if there is a database, or if this is the bot's first start anywhere. Telling that may mean asking
    Discord, and with `wait` the question is repeated until Discord can be reached.
    """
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
    """Refuse to start a new league where there is a database already."""
    if not files.is_missing(database):
        raise Refused(
            f"There is a league in {database} already: leave out --new to play it, or move it away to start afresh."
        )


def wait_for_a_league(settings: Settings, say: Say, *, wait: bool) -> bool:
    """Wait until a lost league is back or the host asks for a new league, and return True if they asked.

    If there is no console to ask at, watch for the database when told to `wait`, and otherwise refuse.
    """
    while why := lost_league_advice(settings, wait=wait):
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
    """If the bot last stopped for a second copy, say so, and wait until the host presses Enter or deletes the note."""
    note = stopped_file(database)
    if not note.exists():
        return
    say(note.read_text(encoding="utf-8", errors="replace"))
    answer = _ask(f"Press Enter, or delete {note}, to start this one again.", say)
    if answer is None:
        _wait_until(lambda: not note.exists(), database, say)


def _has_dealt(settings: Settings, wait: bool) -> bool:
    """Ask Discord whether this bot has run before, anywhere. With `wait`, keep trying until Discord answers."""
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
            time.sleep(running.report_and_choose_pause(next(failures), why))


def _ask(question: str, say: Say) -> str | None:
    """Ask the host a question, and return their answer in lower case, or None if there is no console.

    The question is said as a whole line, since a hosting panel's console is a pipe and shows only whole lines.
    """
    say(question)
    line = sys.stdin.readline()
    return line.strip().lower() if line else None


def _wait_until(ready: Callable[[], bool], database: Path, say: Say) -> None:
    """Wait until `ready` is true, and no other program is using the database or still copying it in."""
    say("There is nobody here to ask, so the bot waits.")
    before = None
    while True:
        time.sleep(_POLL_SECONDS)
        now = _size_and_time(database)
        if now == before and ready() and not files.in_use_since(database):
            return
        before = now


def _size_and_time(file: Path) -> tuple[int, ...]:
    """Return a file's size and when it was last written, or an empty tuple if it does not exist."""
    if not file.exists():
        return ()
    status = file.stat()
    return status.st_size, status.st_mtime_ns
