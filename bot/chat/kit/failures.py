"""What a failed request to Discord means."""

import aiohttp
import discord

CONNECTION_ERRORS = (aiohttp.ClientError, OSError, TimeoutError)
REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, *CONNECTION_ERRORS)

UNKNOWN_CHANNEL = 10003
UNKNOWN_GUILD = 10004
UNKNOWN_MESSAGE = 10008
TOO_MANY_OLD_EDITS = 30046
ALREADY_ANSWERED = 40060
ANOTHER_AUTHORS = 50005


def code(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def may_pass(error: Exception) -> bool:
    """Whether the same request could work later. Anything else is a refusal, and is never sent again unprompted."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or (error.status == 429 and error.code != TOO_MANY_OLD_EDITS)


def brief(error: Exception) -> str:
    """For the log. A connection error's own text may hold an address, and an address may hold a token."""
    return str(error) if isinstance(error, discord.DiscordException) else type(error).__name__
