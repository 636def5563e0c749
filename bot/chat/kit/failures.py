"""What a failed request to Discord means."""

import aiohttp
import discord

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
INVALID_BODY = 50035
TWO_FACTOR_NEEDED = 60003
FILES_REFUSED = (20009, 40005, 50045, 400001)
"""By the scan for explicit content, for their size, or because the server's uploads are limited."""


def code(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def may_pass(error: Exception) -> bool:
    """Whether the same request could work later. Anything else is a refusal, and is never sent again unprompted."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or (error.status == 429 and error.code != TOO_MANY_OLD_EDITS)


def for_its_files(error: Exception) -> bool:
    """Whether a request that had files might be taken without them."""
    return code(error) in (*FILES_REFUSED, MISSING_PERMISSIONS)


def brief(error: Exception) -> str:
    """For the log. A connection error's own text may hold an address, and an address may hold a token."""
    return str(error) if isinstance(error, discord.DiscordException) else type(error).__name__
