"""This module keeps what has gone wrong lately in a file beside the database, for `holecard doctor` to list.

A trouble is any warning or error of the log. The file holds its wording without the values that were filled in,
so no name or id gets there. A caller who has a wording that is safe to paste passes it in the record's `extra`,
as `report`, with the `kind` by which it is counted.
"""

import logging
import re
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from bot.store.db import files

RECENT_SECONDS = 14 * 24 * 60 * 60
MOST_KINDS = 100
_SAVING_SECONDS = 1
_PLACEHOLDER = re.compile(r"%[+.\d]*[a-z]")
_WORDED_APART_FROM_VALUES = ("bot.", "cogs.", "discord.")
"""These packages log a wording apart from its values, so the wording alone is safe to keep."""


class Trouble(msgspec.Struct, frozen=True):
    """A trouble stands for all the warnings or errors of one kind, and has the report and time of the latest."""

    kind: str
    report: str
    count: int
    last_at: float


def kind_of(record: logging.LogRecord) -> str:
    """Return what a logged trouble has in common with its repeats: the line that logged it and the line that failed."""
    return getattr(record, "kind", f"{record.name}:{record.lineno}{_cause(record)}")


def recent(database: Path) -> list[Trouble]:
    """Read the troubles of the last two weeks, the latest first."""
    try:
        saved = msgspec.json.decode(_file(database).read_bytes(), type=list[Trouble])
    except (OSError, msgspec.DecodeError):
        return []
    return [trouble for trouble in saved if trouble.last_at > time.time() - RECENT_SECONDS]


@contextmanager
def recording(database: Path) -> Iterator[None]:
    """Add to the database's file of troubles every trouble that is logged within the `with` block."""
    recorder = _Recorder(database)
    logging.getLogger().addHandler(recorder)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(recorder)
        recorder.save()


class _Recorder(logging.Handler):
    """This handler counts troubles and saves them.

    It saves from a thread of its own, a second after a trouble, so that a flood of troubles costs one write a second.
    """

    def __init__(self, database: Path) -> None:
        super().__init__(logging.WARNING)
        self._file = _file(database)
        self._troubles = {trouble.kind: trouble for trouble in recent(database)}
        self._unsaved = False
        self._saving = threading.Lock()

    def emit(self, record: logging.LogRecord) -> None:
        kind = kind_of(record)
        count = self._troubles[kind].count if kind in self._troubles else 0
        self._troubles[kind] = Trouble(kind, _report(record), count + 1, record.created)
        if not self._unsaved:
            self._unsaved = True
            timer = threading.Timer(_SAVING_SECONDS, self.save)
            timer.daemon = True
            timer.start()

    def save(self) -> None:
        """Write the latest kinds of trouble to the file, if any trouble has come since the last write."""
        with self._saving, suppress(OSError):  # A full disk is a trouble that the log has told of already.
            if self._unsaved:
                self._unsaved = False
                latest_first = sorted(self._troubles.values(), key=lambda trouble: -trouble.last_at)
                files.write_whole(self._file, msgspec.json.encode(latest_first[:MOST_KINDS]))


def _file(database: Path) -> Path:
    return files.beside(database, ".troubles")


def _report(record: logging.LogRecord) -> str:
    """Describe a logged trouble in words that are safe to paste, since they hold none of its values."""
    wording = f"The library {record.name} reported a fault"
    if record.name.startswith(_WORDED_APART_FROM_VALUES):
        wording = _PLACEHOLDER.sub("…", str(record.msg))
    if record.name.startswith("discord.") and "rate limit" in wording:
        route = "an interaction's token" if record.name.startswith("discord.webhook") else "the bot's own token"
        wording = f"Discord asked for fewer requests by {route}: status 429. The bot waited as long as it was told to."
    return getattr(record, "report", wording) + _cause(record)


def _cause(record: logging.LogRecord) -> str:
    """Name a record's exception and where it was raised, or return "" if the record has no exception.

    The exception's own words are left out, since they may hold a name.
    """
    error = record.exc_info and record.exc_info[1]
    if not error:
        return ""
    error = error.__cause__ or error
    frames = traceback.extract_tb(error.__traceback__)[-2:]
    places = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames)]
    description = " in ".join([type(error).__name__, *places])
    return f" ({description})"
