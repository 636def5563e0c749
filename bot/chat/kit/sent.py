"""This module edits and deletes the messages that the bot has sent."""

import asyncio
from collections.abc import Awaitable
from datetime import timedelta
from typing import TypeVar

import discord

from bot.chat.kit import failures
from bot.chat.kit.pacer import REQUEST_SECONDS
from bot.chat.kit.rendering import Rendered
from bot.sessions.sight import loop_now
from bot.store.location import Location

T = TypeVar("T")

PICTURE_SECONDS = 4
"""A request with a picture is given up after this long, since it should take half that, and words can replace it."""
_SLOWEST_BYTES_A_SECOND = 10_000
TOKEN_SECONDS = 14 * 60
"""An interaction's token is used for this long, of the 15 minutes that it lasts."""
NEARLY_AN_HOUR = timedelta(minutes=50)
"""Discord limits the edits of a message that is an hour old."""


class SentMessage:
    """A sent message is a message in Discord that the bot can change. A private message has no `channel`.

    An interaction's token changes the message while that token lasts, since it needs no permission and has no global
    limit. After that the bot's own token does, if the message is public and the bot is a member of its server.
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
        """Return the interaction whose token can change the message, or None if there is none or it has run out."""
        return self._token if loop_now() < self._token_expires else None

    @property
    def private(self) -> bool:
        return self.channel is None

    @property
    def aged(self) -> bool:
        """Tell whether the message is nearly old enough for Discord to limit its edits."""
        return discord.utils.utcnow() - discord.utils.snowflake_time(self.id) >= NEARLY_AN_HOUR

    async def edit(self, view: Rendered) -> bool:
        """Change the message by the token or else as the bot, and return whether the first way tried worked."""
        token = self.token
        bots_handle = self._bots_handle()
        if token:
            try:
                await with_time_limit(self._edit_by_token(token, view), view)
                return True
            except discord.HTTPException as error:
                if failures.is_temporary(error) or may_be_for_its_pictures(error, view):
                    raise
                # If the token is the only way, it is kept for another try without the files.
                if bots_handle or not view.contents:
                    self._token = None
                if not bots_handle or error.code == failures.UNKNOWN_MESSAGE:
                    raise
                failures.report("edit a message by an interaction's token", error, "The bot's own is used.")
        if not bots_handle:
            raise TimeoutError  # The token ran out while this edit waited for the line.
        await bots_handle.edit(**view.as_edit())
        return not token

    async def delete(self) -> None:
        """Delete the message, if it is still there and still within reach."""
        token = self.token
        bots_handle = self._bots_handle()
        with failures.unless_deleted():
            if token:
                try:
                    await with_time_limit(self._delete_by_token(token))
                    return
                except failures.REQUEST_ERRORS:
                    if not bots_handle:
                        raise
            if bots_handle:
                await bots_handle.delete()

    async def _edit_by_token(self, token: discord.Interaction, view: Rendered) -> None:
        if self._follow_up:
            await token.followup.edit_message(self.id, **view.as_edit())
        else:
            await token.edit_original_response(**view.as_edit())

    async def _delete_by_token(self, token: discord.Interaction) -> None:
        if self._follow_up:
            await token.followup.delete_message(self.id)
        else:
            await token.delete_original_response()

    def _bots_handle(self) -> discord.PartialMessage | None:
        """Return a handle by which the bot's own token can change the message, or None if that token cannot."""
        if self.channel and has_the_bot(self.channel):
            return self.channel.get_partial_message(self.id)
        return None


def channel_at(client: discord.Client, location: Location) -> discord.PartialMessageable:
    """Return a handle on a location's channel, without asking Discord about it."""
    return client.get_partial_messageable(location.channel, guild_id=location.guild)


def has_the_bot(channel: discord.PartialMessageable) -> bool:
    """Tell whether the bot is a member of a channel's server. If not, only an interaction's token reaches there."""
    return channel.guild is not None


def may_be_for_its_pictures(refusal: discord.HTTPException, view: Rendered) -> bool:
    """Tell whether Discord may have refused a view because of its pictures, and so might take it in words."""
    return view.has_pictures and not failures.is_gone(refusal)


async def with_time_limit(request: Awaitable[T], view: Rendered | None = None) -> T:
    """Await a request made by an interaction's token, and give up if it hangs, since it would hold up its message.

    The limit is short for a view with pictures, and grows with the size of any other files.
    """
    seconds: float = REQUEST_SECONDS
    if view and view.has_pictures:
        seconds = PICTURE_SECONDS
    elif view and view.contents:
        seconds += view.size / _SLOWEST_BYTES_A_SECOND
    async with asyncio.timeout(seconds):
        return await request
