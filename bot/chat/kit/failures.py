"""This module says what a failed request to Discord means, and tells the host about it."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

log = logging.getLogger(__name__)

CONNECTION_ERRORS = (aiohttp.ClientError, OSError, TimeoutError)
REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, *CONNECTION_ERRORS)

UNKNOWN_CHANNEL = 10003
UNKNOWN_GUILD = 10004
UNKNOWN_MESSAGE = 10008
ANSWERED_TOO_LATE = 10062
TOO_MANY_OLD_EDITS = 30046
ALREADY_ANSWERED = 40060
ANOTHER_AUTHORS = 50005
MISSING_PERMISSIONS = 50013
TWO_FACTOR_NEEDED = 60003

_UNKNOWN_MEMBER = 10007
_UNKNOWN_ROLE = 10011
_UNKNOWN_USER = 10013
_UNKNOWN_THINGS = (UNKNOWN_CHANNEL, UNKNOWN_GUILD, UNKNOWN_MESSAGE, _UNKNOWN_MEMBER, _UNKNOWN_ROLE, _UNKNOWN_USER)

_MOST_LETTERS = 300
_QUOTED_VALUE = re.compile(r'"[^"]*"')


def code(error: Exception) -> int:
    """Return Discord's own code for an error, or 0 if it gave none."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def status(error: Exception) -> int:
    """Return the HTTP status, or 0 if no answer came."""
    return error.status if isinstance(error, discord.HTTPException) else 0


def is_temporary(error: Exception) -> bool:
    """Tell whether the same request could work later. Any other failure is a refusal."""
    if not isinstance(error, discord.HTTPException):
        return True
    if error.status == 429:
        return error.code != TOO_MANY_OLD_EDITS
    return error.status >= 500


def is_gone(error: Exception) -> bool:
    """Tell whether the token, message or channel that a request was addressed to is no longer the bot's to use."""
    return status(error) in (401, 404) or code(error) == ANOTHER_AUTHORS


def is_deleted(error: Exception) -> bool:
    """Tell whether Discord has said outright that a thing no longer exists. A bare 404 may be a passing fault."""
    return code(error) in _UNKNOWN_THINGS


@contextmanager
def unless_deleted() -> Iterator[None]:
    """Go on as if the block's request had worked, if the thing that it was about no longer exists."""
    try:
        yield
    except discord.HTTPException as error:
        if not is_deleted(error):
            raise


def brief(error: Exception) -> str:
    """Describe a failure in a few words that are safe to paste in public, using Discord's own where it can.

    Some things are left out. A connection error's text may hold a token, an error page may hold the host's address, and
    a quoted value may be someone's name.
    """
    if isinstance(error, TimeoutError):
        return "no answer in time, or none but the 429s and 5xx that discord.py keeps retrying"
    if isinstance(error, CONNECTION_ERRORS):
        return type(error).__name__
    if not isinstance(error, discord.HTTPException):
        return str(error).removesuffix(".")
    numbers = f"status {error.status}, code {error.code}"
    words = " ".join(error.text.split())
    is_a_web_page = words.startswith("<")
    if is_a_web_page or not words:
        return numbers
    safe_words = _QUOTED_VALUE.sub('"…"', words)[:_MOST_LETTERS]
    return f"{numbers}, “{safe_words}”"


def report(asked: str, error: Exception, instead: str, guild: int = 0) -> None:
    """Tell the log and `holecard doctor` what was `asked` of Discord in vain, and what the bot does `instead`."""
    words = f"Could not {asked}: {brief(error)}. {instead}"
    kind = f"{asked} {status(error)} {code(error)} {instead}"
    where = f" (server {guild})" if guild > 0 else ""
    log.warning("%s%s", words, where, extra={"kind": kind, "report": words})


@contextmanager
def reported(asked: str, instead: str, guild: int = 0) -> Iterator[None]:
    """Report any request that fails in the block, and go on after the block."""
    try:
        yield
    except REQUEST_ERRORS as error:
        report(asked, error, instead, guild)
