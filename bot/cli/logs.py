"""The log, which never holds a token and never floods."""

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
_FILE_BYTES, _OLDER_FILES = 2_000_000, 4
COUNTING_SECONDS = 15 * 60

to_the_host = logging.getLogger("holecard")
"""This takes what a terminal would have shown, when a log is all that the host sees."""


def redacted(text: str, token: str) -> str:
    """Hide the bot's token, and that of any interaction."""
    return _TOKEN.sub(r"\1[hidden]", text.replace(token or "[hidden]", "[hidden]"))


class Redacting(logging.Formatter):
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
    count: int = 0
    latest: logging.LogRecord | None = None


class Counting(logging.Handler):
    """Writes the first trouble of each kind, and then each quarter of an hour how often it has come again."""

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
        """Write how often each kind has come again. A kind that has not is forgotten, and so is news next time."""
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
    def _open(self) -> TextIOWrapper:
        create_private(Path(self.baseFilename))
        return super()._open()


def start(file: Path | None, token: str = "", level_name: str = "INFO") -> None:
    output: logging.Handler = logging.StreamHandler()
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        keep_private(*(beside(file, f".{number}") for number in range(1, _OLDER_FILES + 1)))
        output = _PrivateFiles(file, maxBytes=_FILE_BYTES, backupCount=_OLDER_FILES, encoding="utf-8")
    output.setFormatter(Redacting(token))
    level = logging.getLevelNamesMapping()[level_name]
    # Libraries say nothing below a warning that a host needs, and aiosqlite's debug lines hold rounds' secret seeds.
    logging.basicConfig(level=logging.WARNING, handlers=[Counting(output, level)], force=True)
    for package in ("bot", "cogs", *(["discord"] if level == logging.DEBUG else [])):
        logging.getLogger(package).setLevel(min(level, logging.WARNING))  # `holecard doctor` hears every warning.
    to_the_host.setLevel(logging.INFO)
