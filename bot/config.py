"""A host's settings, from the environment and a .env file in the working folder."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from urllib.request import proxy_bypass

import dotenv
import platformdirs
from dotenv.parser import parse_stream

from bot.engine.refusal import Refused, quoted
from bot.phrases import either

ENV_FILE = Path(".env")
NAMES = ("DISCORD_TOKEN", "HOLECARD_DATABASE", "HOLECARD_LOG_LEVEL", "HTTPS_PROXY")
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    log_level: str
    proxy: str | None = field(default=None, repr=False)


def load(environment: Mapping[str, str] = os.environ) -> Settings:
    """The environment wins over the file. A setting that is empty counts as not given."""
    saved = _saved()

    def setting(name: str) -> str:
        return environment.get(name, "").strip() or saved.get(name, "").strip()

    level = setting("HOLECARD_LOG_LEVEL") or "INFO"
    if level.upper() not in LOG_LEVELS:
        raise Refused(f"HOLECARD_LOG_LEVEL cannot be {quoted(level)}: choose {either(LOG_LEVELS)}.")
    database = setting("HOLECARD_DATABASE")
    if not database.isprintable():  # Between double quotes, the \t of C:\temp is a tab.
        raise Refused("HOLECARD_DATABASE holds a control character: write the path without double quotes.")
    proxy = setting("HTTPS_PROXY") or environment.get("https_proxy", "").strip()
    return Settings(setting("DISCORD_TOKEN"), _database(database), level.upper(), _proxy(proxy))


def data_folder() -> Path:
    return platformdirs.user_data_path("holecard", appauthor=False)


def unknown_names() -> list[str]:
    """Names in the file that look meant for Holecard."""
    return [name for name in _saved() if name.startswith(("DISCORD", "HOLECARD", "TOKEN")) and name not in NAMES]


def check_token(token: str) -> None:
    """Refuse what cannot be a token, before it is sent anywhere."""
    if not token and ENV_FILE.with_name(".env.txt").exists():
        raise Refused("There is no DISCORD_TOKEN, but there is a file .env.txt: rename it to .env, without the .txt.")
    if not token:
        raise Refused("There is no DISCORD_TOKEN: put your bot's token in .env, or try `holecard play` without one.")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Refused("DISCORD_TOKEN holds spaces or odd characters: copy only the token, from the portal's Bot page.")


def save_token(token: str) -> None:
    """Keep the token in a .env that only its owner can read, beside whatever else is there."""
    ENV_FILE.touch(mode=0o600)
    ENV_FILE.chmod(0o600)
    dotenv.set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")


def _saved() -> dict[str, str]:
    path = ENV_FILE.resolve()
    try:
        lines = list(parse_stream(StringIO(path.read_text(encoding="utf-8-sig")))) if path.is_file() else []
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text: save it again with the encoding UTF-8.") from None
    for line in lines:
        if line.error or (line.key and line.value is None):  # Passed over, it could start an empty league elsewhere.
            blank = re.match(r"\s*", line.original.string)
            number = line.original.line + (blank[0].count("\n") if blank else 0)
            raise Refused(f"Line {number} of {path} is not of the form NAME=value: check its = and its quotes.")
    return {line.key.upper(): line.value for line in lines if line.key and line.value}


def _database(typed: str) -> Path:
    """A file that is there under just the name typed is the one meant, whatever signs that name has."""
    if typed and not Path(typed).is_file():
        typed = os.path.expanduser(os.path.expandvars(typed.replace("$HOME/", "~/")))  # noqa: PTH111
    try:
        return Path(typed or data_folder() / "holecard.db").resolve()
    except RuntimeError:
        raise Refused(
            f"HOLECARD_DATABASE is a link that leads back to itself: delete {typed}, or name a file."
        ) from None


def _proxy(typed: str) -> str | None:
    if not typed or proxy_bypass("discord.com"):
        return None
    if not re.fullmatch(r"(https?://)?[^/\s]+/?", typed, re.IGNORECASE):
        raise Refused("HTTPS_PROXY is not the address of an HTTP proxy: write it as in http://host:3128, or unset it.")
    return typed if "://" in typed else f"http://{typed}"
