"""A message that the bot has sent, and the ways of changing it."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TypeVar

import discord

from bot.chat.kit import failures
from bot.chat.kit.rendering import Rendered
from bot.store.location import Location

T = TypeVar("T")

REQUEST_SECONDS = 10
TOKEN_SECONDS = 14 * 60
NEARLY_AN_HOUR = timedelta(minutes=50)
"""Discord limits the edits of a message that is an hour old."""


class SentMessage:
    """By an interaction's token while that lasts, since it needs no permission and is outside the global rate limit.

    After that the bot's own token changes a message in a `channel` of one of its servers. Any other is out of reach.
    """

    def __init__(
        self,
        id_: int,
        channel: discord.PartialMessageable | None,
        answers: discord.Interaction | None = None,
        *,
        follow_up: bool = False,
    ) -> None:
        self.id, self._in, self._answers, self._follow_up = id_, channel, answers, follow_up
        self._token_expires = asyncio.get_running_loop().time() + TOKEN_SECONDS

    @property
    def token(self) -> discord.Interaction | None:
        return self._answers if asyncio.get_running_loop().time() < self._token_expires else None

    @property
    def private(self) -> bool:
        return self._in is None

    @property
    def _channel(self) -> discord.PartialMessageable | None:
        return self._in if self._in and self._in.guild else None

    @property
    def aged(self) -> bool:
        return discord.utils.utcnow() - discord.utils.snowflake_time(self.id) >= NEARLY_AN_HOUR

    async def edit(self, view: Rendered) -> None:
        if token := self.token:
            try:
                edit = (
                    partial(token.followup.edit_message, self.id) if self._follow_up else token.edit_original_response
                )
                await edit(**view.as_edit())
                return
            except discord.HTTPException as error:
                if view.contents and not (failures.is_gone(error) and self._channel):
                    raise  # It is tried without its pictures before the token is given up.
                if not failures.may_pass(error):
                    self._answers = None
                if self._answers or error.code == failures.UNKNOWN_MESSAGE or not self._channel:
                    raise
        if self._channel:
            await self._channel.get_partial_message(self.id).edit(**view.as_edit())

    async def delete(self) -> None:
        """One that cannot be deleted is left."""
        if token := self.token:
            with suppress(*failures.REQUEST_ERRORS):
                await (token.followup.delete_message(self.id) if self._follow_up else token.delete_original_response())
                return
        try:
            if self._channel:
                await self._channel.get_partial_message(self.id).delete()
        except failures.REQUEST_ERRORS as error:
            failures.report("delete a message", error, "It is left.")


def channel_at(client: discord.Client, location: Location) -> discord.PartialMessageable:
    """Its `guild` is None wherever the bot is no member."""
    return client.get_partial_messageable(location.channel, guild_id=location.guild)


async def in_time(request: Awaitable[T]) -> T:
    """A request that hangs would hold a message's lock, and with it the whole table."""
    async with asyncio.timeout(REQUEST_SECONDS):
        return await request
