"""A host's settings, from the environment and a .env file in the working folder."""

import os
import re
from base64 import urlsafe_b64decode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path, PureWindowsPath
from urllib.request import proxy_bypass

import dotenv
import platformdirs
from dotenv.parser import Binding, parse_stream

from bot.engine.refusal import Refused, quoted
from bot.language.phrases import either
from bot.private_files import create_private, keep_private

ENV_FILE = Path(".env")
NAMES = ("DISCORD_TOKEN", "HOLECARD_DATABASE", "HOLECARD_BACKUPS", "HOLECARD_LOG_LEVEL", "HTTPS_PROXY")
_PATHS = ("HOLECARD_DATABASE", "HOLECARD_BACKUPS")
_QUOTES = "\"'“”„\u2018\u2019\u201a«»"
"""As a word processor, a phone or a panel leaves them around a value."""
_ESCAPED_BY_A_TERMINAL = re.compile(r"\\(\W)")
"""A Mac's terminal puts a backslash before each space or sign of a folder that is dragged in."""
_LINK = re.compile(r"[a-z][a-z\d+.-]+://|(?P<site>([\w-]+\.)+[a-z]{2,})/", re.IGNORECASE)
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    log_level: str
    proxy: str | None = field(default=None, repr=False)
    backups: Path | None = None
    """None is beside the database."""

    @property
    def application(self) -> int | None:
        """Return the bot's id, with which a token begins, or None if there is no such token."""
        with suppress(ValueError):
            return int(urlsafe_b64decode(self.token.partition(".")[0] + "=="))
        return None


def load(environment: Mapping[str, str] = os.environ) -> Settings:
    """The environment wins over the file. A setting that is empty counts as not given."""
    saved = _saved()

    def setting(name: str) -> str:
        typed = environment.get(name, "").strip() or saved.get(name, "").strip()
        in_quotes = len(typed) > 1 and typed[0] in _QUOTES and typed[-1] in _QUOTES and not os.path.isfile(typed)  # noqa: PTH113
        return typed[1:-1].strip() if in_quotes else typed

    level = setting("HOLECARD_LOG_LEVEL") or "INFO"
    if level.upper() not in LOG_LEVELS:
        raise Refused(f"HOLECARD_LOG_LEVEL cannot be {quoted(level)}: choose {either(LOG_LEVELS)}.")
    database = _database(setting("HOLECARD_DATABASE"))
    backups = _backups_folder(setting("HOLECARD_BACKUPS"))
    proxy = setting("HTTPS_PROXY") or environment.get("https_proxy", "").strip()
    return Settings(setting("DISCORD_TOKEN"), database, level.upper(), _proxy(proxy), backups)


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
        raise Refused(
            "There is no DISCORD_TOKEN: put it in .env, let `holecard run` ask for it in a terminal, "
            "or try `holecard play` without one."
        )
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Refused("DISCORD_TOKEN holds spaces or odd characters: copy only the token, from the portal's Bot page.")


def save_token(token: str) -> None:
    """Keep the token in a .env that only its owner can read, beside whatever else is there."""
    create_private(ENV_FILE)
    dotenv.set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    keep_private(ENV_FILE)  # dotenv has put a new file in its place.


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
        _refuse_a_path_cut_short(line)
    return {line.key.upper(): line.value for line in lines if line.key and line.value}


def _refuse_a_path_cut_short(line: Binding) -> None:
    """A space and a # begin a comment, and may as well be part of a folder's name."""
    typed = line.original.string.partition("=")[2].strip()
    if not (line.key and line.key.upper() in _PATHS and line.value and typed.startswith(line.value)):
        return
    rest = typed.removeprefix(line.value).strip()
    if rest and not (
        line.value.endswith(".db") or Path(line.value).is_file() or re.fullmatch(r"#\s+[^\W\d][^/\\]*", rest)
    ):
        raise Refused(
            f"{line.key.upper()} is read as {line.value}, since a # begins a comment: "
            f"write the path in single quotes, as in {line.key.upper()}='{typed.strip(_QUOTES)}'."
        )


def _database(typed: str) -> Path:
    """Read the database's path. A file that is there under just the name typed is meant, whatever signs it has."""
    name = "HOLECARD_DATABASE"
    if not typed:
        path = data_folder() / "holecard.db"
    elif typed.isprintable() and Path(typed).is_file():
        path = Path(typed)
    else:
        path = _path(name, typed)
        if typed == path.name and not (path.suffix or path.exists()):  # It is only a word, such as "off".
            raise _not_there(name, path)
    try:
        return path.resolve()
    except RuntimeError:
        raise Refused(f"{name} is a link that leads back to itself: delete {typed}, or name another.") from None


def _backups_folder(typed: str) -> Path | None:
    """Read the folder's path. A plain full path is not looked at here, since that folder may hang."""
    if not typed:
        return None
    is_there_as_typed = "\\" in typed and os.sep == "/" and Path(typed).is_dir()
    path = Path(typed) if is_there_as_typed else _path("HOLECARD_BACKUPS", typed)
    if not (path.anchor or typed.startswith(".") or Path(path.parts[0]).exists()):
        raise _not_there("HOLECARD_BACKUPS", path)
    return Path(os.path.abspath(path))  # noqa: PTH100


def _path(name: str, typed: str) -> Path:
    """Read a path as its writer meant it, and refuse what is no path."""
    if not typed.isprintable():  # Between double quotes, the \t of C:\temp is a tab.
        raise Refused(f"{name} holds a control character: write the path without double quotes.")
    read = os.path.expanduser(os.path.expandvars(typed.replace("$HOME/", "~/")))  # noqa: PTH111
    if os.sep == "/":
        read = _ESCAPED_BY_A_TERMINAL.sub(r"\1", read)
    if _is_no_path(read):
        raise Refused(f"{name} is read as {read}, which is no path on this computer: write it out in full.")
    return Path(read)


def _not_there(name: str, path: Path) -> Refused:
    return Refused(
        f"{name} is read as {path.absolute()}, which is not there: "
        "write the path out in full, or leave the setting empty to use the usual place."
    )


def _is_no_path(read: str) -> bool:
    """Tell whether this is a link, another system's path, or one that begins with a sign which was not understood."""
    has_a_drive = PureWindowsPath(read).drive.endswith(":")
    is_for_windows = os.sep == "/" and (has_a_drive or "\\" in read)
    link = _LINK.match(read)
    is_a_link = link is not None and not (link["site"] and Path(link["site"]).is_dir())
    return read[0] in f"$%~{_QUOTES}" or is_a_link or is_for_windows


def _proxy(typed: str) -> str | None:
    if not typed or proxy_bypass("discord.com"):
        return None
    if not re.fullmatch(r"(https?://)?[^/\s]+/?", typed, re.IGNORECASE):
        raise Refused("HTTPS_PROXY is not the address of an HTTP proxy: write it as in http://host:3128, or unset it.")
    return typed if "://" in typed else f"http://{typed}"
