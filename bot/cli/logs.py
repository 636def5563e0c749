"""This module sets up the log, which never holds a token and counts a repeated warning rather than flooding."""

import logging
import re
import threading
from dataclasses import dataclass
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from bot.cli import troubles
from bot.private_files import create_private, keep_private
from bot.store.db.files import beside

# An interaction's token stands in the addresses of its requests, and under "token" in its event.
_TOKEN = re.compile(r"""((?:webhooks|interactions)/\d+/|['"]token['"]: ?['"])[^/'"\s?]+""")
_FILE_BYTES = 2_000_000
_OLDER_FILES = 4
COUNTING_SECONDS = 15 * 60

to_the_host = logging.getLogger("holecard")
"""This logger takes what a terminal would have shown, when a log is all that the host sees."""


def redacted(text: str, token: str) -> str:
    """Hide the bot's token, and that of any interaction."""
    if token:
        text = text.replace(token, "[hidden]")
    return _TOKEN.sub(r"\1[hidden]", text)


class Redacting(logging.Formatter):
    """This formatter hides tokens, and gives a lost connection one line in place of a traceback."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "discord.shard" and record.exc_info:  # A lost connection is no fault to trace.
            record.msg = f"{record.getMessage()} ({record.exc_info[1]!r})"
            record.args = ()
            record.exc_info = None
        return redacted(super().format(record), self._token)


@dataclass
class _Repeats:
    """This counts how often one kind of trouble has come again since the log last told of it."""

    count: int = 0
    latest: logging.LogRecord | None = None


class Counting(logging.Handler):
    """This handler writes the first trouble of each kind, and then each quarter hour how often it came again.

    A trouble is a warning or an error. Lesser records, and words for the host, are written as they come.
    """

    def __init__(self, output: logging.Handler, least_level: int) -> None:
        super().__init__()
        self._output = output
        self._least_level = least_level
        self._repeats: dict[str, _Repeats] = {}
        self._counting = threading.RLock()
        self._timer: threading.Timer | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if record.name == to_the_host.name:
            self._output.handle(record)
        elif record.levelno >= max(self._least_level, logging.WARNING):
            with self._counting:
                self._count(record)
        elif record.levelno >= self._least_level:
            self._output.handle(record)

    def write_counts(self) -> None:
        """Write how often each kind of trouble has come again, and start counting afresh.

        A kind that has not come again is forgotten, so it is written in full the next time.
        """
        with self._counting:
            repeated = {kind: repeats for kind, repeats in self._repeats.items() if repeats.latest}
            self._repeats = {kind: _Repeats() for kind in repeated}
            for repeats in repeated.values():
                self._write_count(repeats)
            self._stop_timer()
            if repeated:
                self._start_timer()

    def close(self) -> None:
        self.write_counts()
        self._stop_timer()
        self._output.close()
        super().close()

    def _count(self, record: logging.LogRecord) -> None:
        """Write a trouble if it is the first of its kind, and otherwise only count it."""
        kind = troubles.kind_of(record)
        if repeats := self._repeats.get(kind):
            repeats.count += 1
            repeats.latest = record
        else:
            self._repeats[kind] = _Repeats()
            self._output.handle(record)
        if not self._timer:
            self._start_timer()

    def _write_count(self, repeats: _Repeats) -> None:
        if latest := repeats.latest:
            times = "Once more" if repeats.count == 1 else f"{repeats.count:,} more times"
            words = f"{times}, the last being: {latest.getMessage()}"
            self._output.handle(logging.LogRecord(latest.name, latest.levelno, "", 0, words, None, None))

    def _start_timer(self) -> None:
        self._timer = threading.Timer(COUNTING_SECONDS, self.write_counts)
        self._timer.daemon = True
        self._timer.start()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None


class _PrivateFiles(RotatingFileHandler):
    """This handler makes each log file private before it writes to it."""

    def _open(self) -> TextIOWrapper:
        create_private(Path(self.baseFilename))
        return super()._open()


def start(file: Path | None, token: str = "", level_name: str = "INFO") -> None:
    """Send the log to a rotating file, or with no file to standard error, in place of wherever it went before."""
    output: logging.Handler = logging.StreamHandler()
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        older_files = [beside(file, f".{number}") for number in range(1, _OLDER_FILES + 1)]
        keep_private(*older_files)
        output = _PrivateFiles(file, maxBytes=_FILE_BYTES, backupCount=_OLDER_FILES, encoding="utf-8")
    output.setFormatter(Redacting(token))
    level = logging.getLevelNamesMapping()[level_name]
    # Libraries say nothing below a warning that a host needs, and aiosqlite's debug lines hold rounds' secret seeds.
    logging.basicConfig(level=logging.WARNING, handlers=[Counting(output, level)], force=True)
    packages = ["bot", "cogs"]
    if level == logging.DEBUG:
        packages.append("discord")
    for package in packages:
        logging.getLogger(package).setLevel(min(level, logging.WARNING))  # `holecard doctor` hears every warning.
    to_the_host.setLevel(logging.INFO)
