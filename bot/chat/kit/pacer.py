"""This module spaces out every request that uses the bot's own token.

Discord allows 50 a second. discord.py slows down only after a 429, and enough of those get a host's address banned.
"""

import asyncio
from typing import Any

from discord.http import HTTPClient

from bot.sessions.sight import loop_now

REQUESTS_A_SECOND = 40
BACKGROUND_TURNS_A_SECOND = 30
AT_ONCE = 6
"""After a quiet time, this many turns are given with no wait between them."""
REQUEST_SECONDS = 10
"""A request is given up after this long."""


class Pacer:
    """A pacer keeps requests under Discord's limit, and keeps part of that limit free of background work."""

    def __init__(self) -> None:
        self._requests = _Spacing(REQUESTS_A_SECOND)
        self._background = _Spacing(BACKGROUND_TURNS_A_SECOND)

    def guard(self, http: HTTPClient) -> None:
        """Put the pacer in front of a client's requests, so that none can go around it, and none hangs for long."""
        send = http.request

        async def paced(*arguments: Any, **options: Any) -> Any:
            await self._requests.wait()
            try:
                async with asyncio.timeout(REQUEST_SECONDS):
                    return await send(*arguments, **options)
            except (TimeoutError, asyncio.CancelledError):
                # discord.py holds back every request while it sleeps out a global 429. If that sleep is cancelled,
                # nothing else would ever let the requests go again.
                if http._global_over:
                    http._global_over.set()
                raise

        http.request = paced  # type: ignore[method-assign]

    async def background_turn(self) -> None:
        """Wait before work that nobody has asked for, so that a thousand such jobs hold up no one's command."""
        await self._background.wait()


class _Spacing:
    """A spacing lets a few callers go at once, and then a fixed number a second, in the order in which they came."""

    def __init__(self, turns_a_second: float) -> None:
        self._gap = 1 / turns_a_second
        self._next_turn = 0.0

    async def wait(self) -> None:
        now = loop_now()
        earliest_turn = now - self._gap * (AT_ONCE - 1)  # A quiet time saves up only a few turns.
        turn = max(earliest_turn, self._next_turn)
        self._next_turn = turn + self._gap
        if turn > now:
            await asyncio.sleep(turn - now)
