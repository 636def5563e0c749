"""The log, which never holds a token."""

import logging
import re

from bot.config import Settings

# An interaction's token stands in the addresses of its requests, and under "token" in its event.
_TOKEN = re.compile(r"""((?:webhooks|interactions)/\d+/|['"]token['"]: ?['"])[^/'"\s?]+""")


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "discord.shard" and record.exc_info:  # A lost connection is no fault to trace.
            record.msg, record.args, record.exc_info = f"{record.getMessage()} ({record.exc_info[1]!r})", (), None
        return _TOKEN.sub(r"\1[hidden]", super().format(record).replace(self._token, "[hidden]"))


def start(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(settings.token))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # Libraries say nothing below a warning that a host needs, and aiosqlite's debug lines hold rounds' secret seeds.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler])
    for package in ("bot", "cogs", *(["discord"] if level == logging.DEBUG else [])):
        logging.getLogger(package).setLevel(level)
