"""The log, which never holds a token."""

import logging
import re
from logging.handlers import RotatingFileHandler
from pathlib import Path

from bot.store.db.files import beside, keep_private

# An interaction's token stands in the addresses of its requests, and under "token" in its event.
_TOKEN = re.compile(r"""((?:webhooks|interactions)/\d+/|['"]token['"]: ?['"])[^/'"\s?]+""")
_FILE_BYTES, _OLDER_FILES = 2_000_000, 4

to_the_host = logging.getLogger("holecard")
"""What a terminal would have shown, for a log that is all that the host sees."""


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token or "[hidden]"

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "discord.shard" and record.exc_info:  # A lost connection is no fault to trace.
            record.msg, record.args, record.exc_info = f"{record.getMessage()} ({record.exc_info[1]!r})", (), None
        return _TOKEN.sub(r"\1[hidden]", super().format(record).replace(self._token, "[hidden]"))


def start(file: Path | None, token: str = "", level_name: str = "INFO") -> None:
    handler: logging.Handler = logging.StreamHandler()
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        keep_private(file, *(beside(file, f".{number}") for number in range(1, _OLDER_FILES + 1)))
        handler = RotatingFileHandler(file, maxBytes=_FILE_BYTES, backupCount=_OLDER_FILES, encoding="utf-8")
    handler.setFormatter(Redacting(token))
    level = logging.getLevelNamesMapping()[level_name]
    # Libraries say nothing below a warning that a host needs, and aiosqlite's debug lines hold rounds' secret seeds.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    for package in ("bot", "cogs", *(["discord"] if level == logging.DEBUG else [])):
        logging.getLogger(package).setLevel(level)
    to_the_host.setLevel(logging.INFO)
