"""This module keeps the bot within Discord's limits while it tries to stay connected."""

import asyncio
import logging

import discord
from discord.ext.commands import Cog

from bot.chat.kit.rate_limit import RateLimit

log = logging.getLogger(__name__)

SPARE_LOGINS = 50
"""This many of each day's logins are left unused, since Discord resets the token of a bot that goes over its limit."""
_DROPS_A_MINUTE = 12


def login_limit() -> RateLimit:
    """Return a limit that allows at most 864 logins a day, of the 1,000 that Discord allows."""
    return RateLimit(seconds=500, turns=5)


class TooManyLogins(Exception):
    def __str__(self) -> str:
        return "Discord keeps ending the bot's sessions."


class Watchdog(Cog):
    """A watchdog closes a client that reconnects in a tight loop.

    discord.py does that if Discord accepts each socket and then cuts it.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._drops = RateLimit(60, _DROPS_A_MINUTE)

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        if not self._drops.take(shard):
            await self._client.close()


async def wait_for_logins(client: discord.Client) -> None:
    """Wait until Discord renews the day's logins, if too few are left to start every shard and keep some spare."""
    shards, _, logins = await client.http.get_bot_gateway()
    if logins["remaining"] < shards + SPARE_LOGINS:
        minutes = logins["reset_after"] / 60_000
        log.warning("The bot has restarted so often that it must wait %d minutes for more logins", minutes)
        await asyncio.sleep(minutes * 60)
