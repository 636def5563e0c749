"""This module reads a host's settings from the environment, and from a .env file in the working folder."""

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
"""A word processor, a phone or a hosting panel may leave any of these quotation marks around a value."""
_ESCAPED_BY_A_TERMINAL = re.compile(r"\\(\W)")
"""A Mac's terminal puts a backslash before each space or sign of a folder that is dragged in."""
_LINK = re.compile(r"[a-z][a-z\d+.-]+://|(?P<site>([\w-]+\.)+[a-z]{2,})/", re.IGNORECASE)
"""This matches the start of a web address, such as "https://" or "example.com/"."""
_PROSE_COMMENT = re.compile(r"#\s+[^\W\d][^/\\]*")
"""This matches a # and a space before words with no slash, which are unlikely to be the rest of a path."""
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    log_level: str
    proxy: str | None = field(default=None, repr=False)
    backups: Path | None = None
    """This is the folder that the host has chosen for backups, or None to keep them beside the database."""

    @property
    def application(self) -> int | None:
        """Return the bot's id, with which a token begins, or None if there is no such token."""
        encoded_id, _, _ = self.token.partition(".")
        with suppress(ValueError):
            return int(urlsafe_b64decode(encoded_id + "=="))
        return None


def load(environment: Mapping[str, str] = os.environ) -> Settings:
    """Read the settings, and refuse any that cannot be right.

    The environment wins over the .env file. A setting that is empty counts as not given.
    """
    saved = _read_env_file()

    def setting(name: str) -> str:
        typed = environment.get(name, "").strip() or saved.get(name, "").strip()
        return _unquoted(typed)

    level = setting("HOLECARD_LOG_LEVEL") or "INFO"
    if level.upper() not in LOG_LEVELS:
        raise Refused(f"HOLECARD_LOG_LEVEL cannot be {quoted(level)}: choose {either(LOG_LEVELS)}.")
    return Settings(
        token=setting("DISCORD_TOKEN"),
        database=_database_path(setting("HOLECARD_DATABASE")),
        log_level=level.upper(),
        backups=_backups_folder(setting("HOLECARD_BACKUPS")),
        proxy=_proxy_address(setting("HTTPS_PROXY") or environment.get("https_proxy", "").strip()),
    )


def data_folder() -> Path:
    """Return the folder in which this system expects Holecard to keep a user's data."""
    return platformdirs.user_data_path("holecard", appauthor=False)


def unknown_names() -> list[str]:
    """List the names in the .env file that look meant for Holecard but are not among its settings."""
    meant_for_holecard = [name for name in _read_env_file() if name.startswith(("DISCORD", "HOLECARD", "TOKEN"))]
    return [name for name in meant_for_holecard if name not in NAMES]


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


def _unquoted(typed: str) -> str:
    """Take the quotation marks from around a value, unless there is a file whose name includes them."""
    in_quotes = len(typed) > 1 and typed[0] in _QUOTES and typed[-1] in _QUOTES
    if in_quotes and not os.path.isfile(typed):  # noqa: PTH113
        return typed[1:-1].strip()
    return typed


def _read_env_file() -> dict[str, str]:
    """Return the values in the .env file by their names in capitals, and refuse a file that could be misread."""
    path = ENV_FILE.resolve()
    if not path.is_file():
        return {}
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text: save it again with the encoding UTF-8.") from None
    values = {}
    for line in parse_stream(StringIO(text)):
        # If a bad line were passed over, the bot could start an empty league in the wrong place.
        if line.error or (line.key and line.value is None):
            number = _line_number(line)
            raise Refused(f"Line {number} of {path} is not of the form NAME=value: check its = and its quotes.")
        if line.key and line.value:
            name = line.key.upper()
            if name in _PATHS:
                _refuse_a_path_cut_short(name, line.value, line.original.string)
            values[name] = line.value
    return values


def _line_number(line: Binding) -> int:
    """Return the number of the line on which a setting is written. dotenv's number is that of any blank lines above."""
    text = line.original.string
    leading_space = text.removesuffix(text.lstrip())
    return line.original.line + leading_space.count("\n")


def _refuse_a_path_cut_short(name: str, read: str, whole_line: str) -> None:
    """Refuse a path of which only the start may have been `read`.

    In a .env file a space and a # begin a comment, but they could equally be part of a folder's name.
    """
    typed = whole_line.partition("=")[2].strip()
    if not typed.startswith(read):  # The path was written in quotes, so it was read whole.
        return
    comment = typed.removeprefix(read).strip()
    if not comment:
        return
    looks_whole = read.endswith(".db") or Path(read).is_file()
    if looks_whole or _PROSE_COMMENT.fullmatch(comment):
        return
    raise Refused(
        f"{name} is read as {read}, since a # begins a comment: "
        f"write the path in single quotes, as in {name}='{typed.strip(_QUOTES)}'."
    )


def _database_path(typed: str) -> Path:
    """Return the full path of the database, which is in the data folder unless the host has typed another.

    If a file exists under exactly the name typed, that file is meant, whatever signs its name has.
    """
    name = "HOLECARD_DATABASE"
    if not typed:
        path = data_folder() / "holecard.db"
    elif typed.isprintable() and Path(typed).is_file():
        path = Path(typed)
    else:
        path = _path_as_meant(name, typed)
        is_only_a_word = typed == path.name and not path.suffix  # A host may have typed "off", for example.
        if is_only_a_word and not path.exists():
            raise _not_there(name, path)
    try:
        return path.resolve()
    except RuntimeError:
        raise Refused(f"{name} is a link that leads back to itself: delete {typed}, or name another.") from None


def _backups_folder(typed: str) -> Path | None:
    """Return the full path of the folder that the host has chosen for backups, or None if they have chosen none.

    A plain full path is not looked up on the disk here, since that folder may hang.
    """
    name = "HOLECARD_BACKUPS"
    if not typed:
        return None
    is_there_as_typed = "\\" in typed and os.sep == "/" and Path(typed).is_dir()
    path = Path(typed) if is_there_as_typed else _path_as_meant(name, typed)
    says_where_it_starts = path.anchor or typed.startswith(".")
    if not says_where_it_starts and not Path(path.parts[0]).exists():
        raise _not_there(name, path)
    return Path(os.path.abspath(path))  # noqa: PTH100


def _path_as_meant(name: str, typed: str) -> Path:
    """Expand a path's variables and ~, undo a terminal's escapes, and refuse a result that is no path."""
    if not typed.isprintable():  # Between double quotes, the \t of C:\temp is a tab.
        raise Refused(f"{name} holds a control character: write the path without double quotes.")
    read = typed.replace("$HOME/", "~/")
    read = os.path.expandvars(read)
    read = os.path.expanduser(read)  # noqa: PTH111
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
    """Tell whether text is a web address, another system's path, or begins with a sign that was not understood."""
    has_a_drive = PureWindowsPath(read).drive.endswith(":")
    is_for_windows = os.sep == "/" and (has_a_drive or "\\" in read)
    link = _LINK.match(read)
    is_a_link = link is not None and not (link["site"] and Path(link["site"]).is_dir())
    return read[0] in f"$%~{_QUOTES}" or is_a_link or is_for_windows


def _proxy_address(typed: str) -> str | None:
    """Return the proxy's address with its scheme, or None if there is no proxy or Discord is exempt from it."""
    if not typed or proxy_bypass("discord.com"):
        return None
    if not re.fullmatch(r"(https?://)?[^/\s]+/?", typed, re.IGNORECASE):
        raise Refused("HTTPS_PROXY is not the address of an HTTP proxy: write it as in http://host:3128, or unset it.")
    return typed if "://" in typed else f"http://{typed}"
