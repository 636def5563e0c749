"""Answering an interaction: in time, once, and as privately as the answer needs."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

import discord
from discord.utils import MISSING

from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.first_response import Beaten, FirstResponse, Shows, Witness
from bot.chat.kit.invite import NoBotUser, invite_link
from bot.chat.kit.layout import Message, note
from bot.chat.kit.origin import Origin
from bot.chat.kit.rendering import Rendered, pictures_on, render
from bot.chat.kit.sent import SentMessage, channel_at, in_time
from bot.chat.kit.uploads import LARGE_BYTES, Uploads
from bot.engine.refusal import Refused
from bot.language.phrases import ENGLISH, phrase
from bot.tasks import Tasks

DEFER_AFTER_SECONDS = 1.5
MOST_FOLLOW_UPS = 5
"""Discord allows an interaction so many, where the bot is no member."""


class Visibility(Enum):
    PRIVATE = auto()
    PUBLIC = auto()
    """A new message for the whole channel, where it may gain one."""
    IN_PLACE = auto()
    """The message that was tapped changes."""


PRIVATE, PUBLIC, IN_PLACE = Visibility


class _Landed(NamedTuple):
    id: int
    private: bool
    """Discord may make it so, whatever was asked."""
    follow_up: bool = False


class Reply:
    """Defers by itself if no answer has been given in time."""

    def __init__(
        self, interaction: discord.Interaction, origin: Origin, uploads: Uploads, tasks: Tasks, witness: Witness
    ) -> None:
        self.interaction = interaction
        self.origin = origin
        self._uploads = uploads
        self._token = _without_its_bulk(interaction)
        self._first = FirstResponse(interaction, witness)
        self._preparing = PRIVATE
        self._follow_ups = 0
        self._turn = asyncio.Lock()
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, lambda: tasks.start(self.defer()))

    @property
    def beaten(self) -> bool:
        """Tell whether the first answer was surely another copy's. Nothing more is then sent."""
        return self._first.beaten

    @property
    def server(self) -> discord.Guild:
        self.require_the_bot()
        if (guild := self.interaction.client.get_guild(self.origin.guild)) and not guild.unavailable:
            return guild
        raise Refused(phrase("Discord has not yet told the bot about this server. Try again in a moment."))

    def require_a_server(self) -> None:
        if self.origin.here.is_conversation:
            raise Refused(phrase("That is for servers, and does nothing in a direct or group message."))

    def require_the_bot(self) -> None:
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
        """Choose the private message that was tapped, or else a new one."""
        return IN_PLACE if self.origin.tapped_in_private else PRIVATE

    @property
    def chosen(self) -> list[str]:
        """What was picked in a menu."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        return list(data.get("values", ()))

    @property
    def acknowledged(self) -> bool:
        return self._first.shows is not None

    @contextmanager
    def preparing(self, visibility: Visibility) -> Iterator[None]:
        """Say who will see the answer that slow work is preparing. Outside this, a deferral is private."""
        outside = self._preparing
        self._preparing = visibility
        try:
            yield
        finally:
            self._preparing = outside

    async def defer(self) -> None:
        """Acknowledge the interaction, if nothing has yet. A failure is reported, and not raised."""
        async with self._turn:
            if self.acknowledged:
                return
            self._alarm.cancel()
            public = self._preparing is PUBLIC and self.origin.may_post
            request = partial(self.interaction.response.defer, ephemeral=not public, thinking=not self.origin.tapped)
            shows = Shows.ANSWER if self.origin.tapped else _placeholder(public)
            with (
                failures.reported("acknowledge a command or tap", "Its answer is tried anyway."),
                suppress(Beaten),
                self._uploads.acknowledging(),
            ):
                await self._first.send(request, shows)

    async def answer(
        self, message: Message, visibility: Visibility = PRIVATE, reader: Audience | None = None
    ) -> SentMessage:
        """Send an answer. A `reader` is given where the request has just changed their preferences."""
        origin = self.origin
        in_place = visibility is IN_PLACE and origin.tapped is not None
        public = not origin.tapped_in_private if in_place else visibility is PUBLIC and origin.may_post
        attached = pictures_on(self.interaction.message) if in_place and self.interaction.message else None
        is_the_first_try = self._first.untried

        async def send(view: Rendered) -> _Landed:
            if view.size > LARGE_BYTES:  # A first response has to arrive whole within the deadline.
                await self.defer()
            async with self._turn:
                self._alarm.cancel()
                return await (self._change(view) if in_place else self._post(view, public, is_the_first_try))

        with self.preparing(visibility):
            audience = origin.channel if public else reader or origin.reader
            waited = 0 if self.acknowledged else self._first.seconds_used
            landed = await self._uploads.send(
                message, audience, send, attached=attached, waited=waited, before_queueing=self.defer
            )
        channel = channel_at(self.interaction.client, origin.here) if public and not landed.private else None
        return SentMessage(landed.id, channel, self._token, follow_up=landed.follow_up)

    async def add(self, message: Message, visibility: Visibility = PRIVATE) -> SentMessage | None:
        """Send a remark that can be done without. One follow-up is always kept for an apology."""
        if self._follow_ups < MOST_FOLLOW_UPS - 1:
            with failures.reported("add a remark to an answer", "It is left out."):
                return await self.answer(message, visibility)
        return None

    async def _change(self, view: Rendered) -> _Landed:
        def respond() -> Awaitable[object]:
            return self.interaction.response.edit_message(**view.as_edit())

        if self.acknowledged or not await self._first.send(respond, Shows.ANSWER):
            await self._edit_the_original(view)
        return _Landed(self.origin.tapped or 0, self.origin.tapped_in_private)

    async def _post(self, view: Rendered, public: bool, is_the_first_try: bool) -> _Landed:
        def respond() -> Awaitable[discord.InteractionCallbackResponse[Any]]:
            return self.interaction.response.send_message(**view.as_post(), ephemeral=not public)

        if not self.acknowledged:
            response = await self._first.send(respond, Shows.ANSWER)
            if response and response.message_id:
                return _Landed(response.message_id, response.is_ephemeral())
            if is_the_first_try and self._first.shows is Shows.ANSWER:  # What landed unheard is this very message.
                return await self._edit_the_original(view)
        if self._first.shows is _placeholder(public):
            return await self._edit_the_original(view)
        if self._first.shows is _placeholder(not public):
            return await self._replace_the_placeholder(view, public)
        return await self._follow_up(view, public)

    async def _edit_the_original(self, view: Rendered) -> _Landed:
        edited = await in_time(self.interaction.edit_original_response(**view.as_edit()), view)
        self._first.shows = Shows.ANSWER
        return _Landed(edited.id, edited.flags.ephemeral)

    async def _replace_the_placeholder(self, view: Rendered, public: bool) -> _Landed:
        """Left as it is, a placeholder would swallow the follow-up and show it to the wrong people."""
        await self._edit_the_original(await render(note("…"), ENGLISH))
        landed = await self._follow_up(view, public)
        with failures.reported("delete a placeholder", "It is left."):
            await in_time(self.interaction.delete_original_response())
        return landed

    async def _follow_up(self, view: Rendered, public: bool) -> _Landed:
        self._follow_ups += 1
        posted = await in_time(self.interaction.followup.send(**view.as_post(), ephemeral=not public, wait=True), view)
        return _Landed(posted.id, posted.flags.ephemeral, follow_up=True)


def _placeholder(public: bool) -> Shows:
    return Shows.PUBLIC_PLACEHOLDER if public else Shows.PRIVATE_PLACEHOLDER


def _without_its_bulk(interaction: discord.Interaction) -> discord.Interaction:
    """Copy just what is needed to use its token, which a table keeps for a quarter of an hour."""
    token = copy(interaction)
    token.message = None
    token.data = None
    token.extras = {}
    token.user = MISSING
    return token


def reply_to(interaction: discord.Interaction) -> Reply:
    """The reply that the client began when this command arrived."""
    reply: Reply = interaction.extras["reply"]
    return reply


REPEATS_PRIVATELY: dict[str, Any] = {"repeats privately": True}
"""The `extras` of a command that would add a public message each time that it is repeated."""
COSTLY: dict[str, Any] = {"costly": True}
"""And of one that takes long enough to be limited for each person."""
