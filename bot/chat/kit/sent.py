"""A message that the bot has sent, and the ways of changing it."""

import asyncio
from collections.abc import Awaitable
from datetime import timedelta
from functools import partial
from typing import TypeVar

import discord

from bot.chat.kit import failures
from bot.chat.kit.pacer import REQUEST_SECONDS
from bot.chat.kit.rendering import Rendered
from bot.sessions.sight import loop_now
from bot.store.location import Location

T = TypeVar("T")

PICTURE_SECONDS = 4
"""A picture is sent only if it should take about two, and words can take its place."""
_SLOWEST_BYTES_A_SECOND = 10_000
TOKEN_SECONDS = 14 * 60
NEARLY_AN_HOUR = timedelta(minutes=50)
"""Discord limits the edits of a message that is an hour old."""


class SentMessage:
    """Is changed by an interaction's token while that lasts, since it needs no permission and has no global limit.

    After that the bot's own token changes it, if it is public and the bot is a member there.
    A private message has no `channel`.
    """

    __slots__ = ("_follow_up", "_token", "_token_expires", "channel", "id")

    def __init__(
        self,
        id_: int,
        channel: discord.PartialMessageable | None,
        token: discord.Interaction | None = None,
        *,
        follow_up: bool = False,
    ) -> None:
        self.id = id_
        self.channel = channel
        self._token = token
        self._token_expires = loop_now() + TOKEN_SECONDS
        self._follow_up = follow_up

    @property
    def token(self) -> discord.Interaction | None:
        return self._token if loop_now() < self._token_expires else None

    @property
    def private(self) -> bool:
        return self.channel is None

    @property
    def aged(self) -> bool:
        return discord.utils.utcnow() - discord.utils.snowflake_time(self.id) >= NEARLY_AN_HOUR

    async def edit(self, view: Rendered) -> bool:
        """Change the message, and return whether the first way that was tried did it."""
        as_the_bots = self._as_the_bots()
        if token := self.token:
            edit = partial(token.followup.edit_message, self.id) if self._follow_up else token.edit_original_response
            try:
                await in_time(edit(**view.as_edit()), view)
                return True
            except discord.HTTPException as error:
                if failures.may_pass(error) or may_be_for_its_pictures(error, view):
                    raise
                if as_the_bots or not view.contents:  # An only way is kept for the try without pictures.
                    self._token = None
                if not as_the_bots or error.code == failures.UNKNOWN_MESSAGE:
                    raise
                failures.report("edit a message by an interaction's token", error, "The bot's own is used.")
        if not as_the_bots:
            raise TimeoutError  # The token has run out while this waited for the line.
        await as_the_bots.edit(**view.as_edit())
        return not token

    async def delete(self) -> None:
        """Delete the message, if it is still there and still within reach."""
        as_the_bots = self._as_the_bots()
        with failures.unless_deleted():
            if token := self.token:
                try:
                    await in_time(
                        token.followup.delete_message(self.id) if self._follow_up else token.delete_original_response()
                    )
                    return
                except failures.REQUEST_ERRORS:
                    if not as_the_bots:
                        raise
            if as_the_bots:
                await as_the_bots.delete()

    def _as_the_bots(self) -> discord.PartialMessage | None:
        return self.channel.get_partial_message(self.id) if self.channel and has_the_bot(self.channel) else None


def channel_at(client: discord.Client, location: Location) -> discord.PartialMessageable:
    return client.get_partial_messageable(location.channel, guild_id=location.guild)


def has_the_bot(channel: discord.PartialMessageable) -> bool:
    """Tell whether the bot is a member of a channel's server. If not, only an interaction's token reaches it."""
    return channel.guild is not None


def may_be_for_its_pictures(refusal: discord.HTTPException, view: Rendered) -> bool:
    return view.has_pictures and not failures.is_gone(refusal)


async def in_time(request: Awaitable[T], view: Rendered | None = None) -> T:
    """Give up on a request by an interaction's token that hangs, since it would hold up its message."""
    seconds: float = REQUEST_SECONDS
    if view and view.has_pictures:
        seconds = PICTURE_SECONDS
    elif view and view.contents:
        seconds += view.size / _SLOWEST_BYTES_A_SECOND
    async with asyncio.timeout(seconds):
        return await request
