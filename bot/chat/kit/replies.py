"""This module answers an interaction in time, and as privately as the answer needs."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from enum import Enum, auto
from functools import partial
from typing import Any

import discord
from discord.utils import MISSING

from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.first_response import Beaten, FirstResponse, Shows, Witness, placeholder
from bot.chat.kit.invite import NoBotUser, invite_link
from bot.chat.kit.layout import Message
from bot.chat.kit.origin import Origin
from bot.chat.kit.rendering import Rendered, pictures_on
from bot.chat.kit.responder import Landed, Responder
from bot.chat.kit.sent import SentMessage, channel_at
from bot.chat.kit.uploads import LARGE_BYTES, Uploads
from bot.engine.refusal import Refused
from bot.language.phrases import phrase
from bot.tasks import Tasks

DEFER_AFTER_SECONDS = 1.5
MOST_FOLLOW_UPS = 5
"""Discord allows an interaction this many follow-ups where the bot is not a member."""

REPEATS_PRIVATELY: dict[str, Any] = {"repeats privately": True}
"""A command with these `extras` answers privately when it is repeated, so as not to add a public message each time."""
COSTLY: dict[str, Any] = {"costly": True}
"""A command with these `extras` takes long enough that each person may use it only so often."""


class Visibility(Enum):
    """A visibility says where an answer goes, and so who sees it."""

    PRIVATE = auto()
    """The answer is a new message that only the person who asked can see."""
    PUBLIC = auto()
    """The answer is a new message for the whole channel if the bot may post there, and is private otherwise."""
    IN_PLACE = auto()
    """The answer changes the message that was tapped. If nothing was tapped, the answer is private."""


PRIVATE, PUBLIC, IN_PLACE = Visibility


class Reply:
    """A reply is the means of answering one command or tap.

    Discord must hear from the bot within three seconds, so a reply defers by itself if no answer has been given in
    time. To defer is to acknowledge the interaction and answer it later.
    """

    def __init__(
        self, interaction: discord.Interaction, origin: Origin, uploads: Uploads, tasks: Tasks, witness: Witness
    ) -> None:
        self.interaction = interaction
        self.origin = origin
        self._uploads = uploads
        self._token = _without_its_bulk(interaction)
        self._first = FirstResponse(interaction, witness)
        self._responder = Responder(interaction, self._first)
        self._preparing = PRIVATE
        """This is the visibility of the answer that is being prepared, which a deferral's placeholder should match."""
        self._sending = asyncio.Lock()
        loop = asyncio.get_running_loop()
        self._defer_timer = loop.call_later(DEFER_AFTER_SECONDS, lambda: tasks.start(self.defer()))

    @property
    def beaten(self) -> bool:
        """Tell whether another copy of the bot has surely answered first, in which case nothing more is sent."""
        return self._first.beaten

    @property
    def server(self) -> discord.Guild:
        """Return the server that the request came from, or refuse if the bot is not in it or cannot see it yet."""
        self.require_the_bot()
        guild = self.interaction.client.get_guild(self.origin.guild)
        if guild and not guild.unavailable:
            return guild
        raise Refused(phrase("Discord has not yet told the bot about this server. Try again in a moment."))

    def require_a_server(self) -> None:
        """Refuse a request that comes from a direct or group message."""
        if self.origin.here.is_conversation:
            raise Refused(phrase("That is for servers, and does nothing in a direct or group message."))

    def require_the_bot(self) -> None:
        """Refuse a request unless it comes from a server that the bot is a member of."""
        self.require_a_server()
        if not self.origin.venue.has_bot:
            raise NoBotUser(invite_link(self.interaction.application_id))

    @property
    def tapped_message(self) -> SentMessage:
        """Return the message that was tapped, which this reply's token can change once it has deferred."""
        channel = None if self.origin.tapped_in_private else channel_at(self.interaction.client, self.origin.here)
        return SentMessage(self.origin.tapped or 0, channel, self._token)

    @property
    def private_place(self) -> Visibility:
        """Return where a private answer goes: in the tapped message if that is private, or else in a new message."""
        return IN_PLACE if self.origin.tapped_in_private else PRIVATE

    @property
    def chosen(self) -> list[str]:
        """Return the values that were picked in a menu."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        return list(data.get("values", ()))

    @property
    def acknowledged(self) -> bool:
        """Tell whether Discord has taken a first response, be that an answer or a deferral."""
        return self._first.has_landed

    @contextmanager
    def preparing(self, visibility: Visibility) -> Iterator[None]:
        """Say who will see the answer that the block is preparing. Outside such a block, a deferral is private."""
        outside = self._preparing
        self._preparing = visibility
        try:
            yield
        finally:
            self._preparing = outside

    async def defer(self) -> None:
        """Acknowledge the interaction, if nothing has yet. A failure is reported, and not raised.

        A command gets a placeholder which says that the bot is thinking. A tap leaves its message as it is.
        """
        async with self._sending:
            if self.acknowledged:
                return
            self._defer_timer.cancel()
            public = self._preparing is PUBLIC and self.origin.may_post
            request = partial(self.interaction.response.defer, ephemeral=not public, thinking=not self.origin.tapped)
            shows = Shows.ANSWER if self.origin.tapped else placeholder(public=public)
            with (
                failures.reported("acknowledge a command or tap", "Its answer is tried anyway."),
                suppress(Beaten),
                self._uploads.acknowledging(),
            ):
                await self._first.send(request, shows)

    async def answer(
        self, message: Message, visibility: Visibility = PRIVATE, reader: Audience | None = None
    ) -> SentMessage:
        """Send an answer, and return the message that it became.

        A `reader` is given when the request has just changed the person's preferences, so the origin's are stale.
        """
        in_place = visibility is IN_PLACE and self.origin.tapped is not None
        public = self._will_be_public(visibility, in_place=in_place)
        private_audience = reader or self.origin.reader
        audience = self.origin.channel if public else private_audience
        attached = pictures_on(self.interaction.message) if in_place and self.interaction.message else None
        waited = 0 if self.acknowledged else self._first.seconds_used
        send = partial(self._send, in_place=in_place, public=public, is_the_first_answer=self._first.untried)

        with self.preparing(visibility):
            landed = await self._uploads.send(
                message, audience, send, attached=attached, waited=waited, before_queueing=self.defer
            )
        stayed_public = public and not landed.private
        channel = channel_at(self.interaction.client, self.origin.here) if stayed_public else None
        return SentMessage(landed.id, channel, self._token, follow_up=landed.follow_up)

    async def add(self, message: Message, visibility: Visibility = PRIVATE) -> SentMessage | None:
        """Send a remark that can be done without, and return None if it is left out.

        A remark is left out if it fails, or if it would use the last follow-up, which is kept for an apology.
        """
        if self._responder.follow_ups < MOST_FOLLOW_UPS - 1:
            with failures.reported("add a remark to an answer", "It is left out."):
                return await self.answer(message, visibility)
        return None

    def _will_be_public(self, visibility: Visibility, *, in_place: bool) -> bool:
        """Tell whether the whole channel will see an answer. Changing a message does not change who sees it."""
        if in_place:
            return not self.origin.tapped_in_private
        return visibility is PUBLIC and self.origin.may_post

    async def _send(self, view: Rendered, *, in_place: bool, public: bool, is_the_first_answer: bool) -> Landed:
        """Send a rendered answer, once any other request for this interaction has ended."""
        if view.size > LARGE_BYTES:  # A first response has to arrive whole within the deadline.
            await self.defer()
        async with self._sending:
            self._defer_timer.cancel()
            if in_place:
                await self._responder.change_the_tapped_message(view)
                return Landed(self.origin.tapped or 0, self.origin.tapped_in_private)
            return await self._responder.post(view, public=public, is_the_first_answer=is_the_first_answer)


def _without_its_bulk(interaction: discord.Interaction) -> discord.Interaction:
    """Copy an interaction with only what is needed to use its token, which a table keeps for a quarter of an hour."""
    token = copy(interaction)
    token.message = None
    token.data = None
    token.extras = {}
    token.user = MISSING
    return token


def reply_to(interaction: discord.Interaction) -> Reply:
    """Return the reply that the router began when a command arrived."""
    reply: Reply = interaction.extras["reply"]
    return reply
