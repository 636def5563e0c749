"""Answering an interaction: in time, once, and as privately as the answer needs."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord
from discord.utils import MISSING

from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.invite import NoBotUser, invite_link
from bot.chat.kit.layout import Message, note
from bot.chat.kit.origin import Origin
from bot.chat.kit.rendering import Rendered, pictures_on, render
from bot.chat.kit.sent import SentMessage, channel_at
from bot.chat.kit.uploads import LARGE_BYTES, Uploads
from bot.engine.refusal import Refused
from bot.language.phrases import ENGLISH, phrase
from bot.tasks import Tasks

T = TypeVar("T")

DEADLINE_SECONDS = 3
DEFER_AFTER_SECONDS = 1.5
MOST_FOLLOW_UPS = 5
"""To one interaction, where the bot is no member."""
_OWN_RETRY_SECONDS = 1
"""discord.py waits at least this long before it repeats, unasked, a request that may have landed."""


class Beaten(Refused):
    def __init__(self) -> None:
        super().__init__("Another copy of the bot has answered.")


class Visibility(Enum):
    PRIVATE = auto()
    PUBLIC = auto()
    """A new message for the whole channel, where it may gain one."""
    IN_PLACE = auto()
    """The message that was tapped changes."""


PRIVATE, PUBLIC, IN_PLACE = Visibility


class _State(Enum):
    SILENT = auto()
    THINKING = auto()
    """A command was deferred, and a placeholder waits for the answer."""
    ANSWERED = auto()


class _Landed(NamedTuple):
    id: int
    private: bool
    """Discord may make it so, whatever was asked."""
    follow_up: bool = False


class Reply:
    """Defers by itself if no answer has been given in time."""

    def __init__(
        self,
        interaction: discord.Interaction,
        origin: Origin,
        uploads: Uploads,
        tasks: Tasks,
        when_beaten: Callable[[], None],
    ) -> None:
        self.interaction, self.origin, self._uploads = interaction, origin, uploads
        self._token = copy(interaction)  # A table keeps this for a quarter of an hour, so it goes without its bulk.
        self._token.message, self._token.data, self._token.extras, self._token.user = None, None, {}, MISSING
        self.beaten, self._when_beaten = False, when_beaten
        """Whether the first answer was surely another copy's. Nothing more is then sent."""
        self._preparing, self._deferred_publicly, self._follow_ups = PRIVATE, False, 0
        self._state, self._turn = _State.SILENT, asyncio.Lock()
        self._too_late: discord.HTTPException | None = None
        """Kept so that no apology is sent after it, which would only burden a slow line."""
        self._first_try: _State | None = None
        """Where the first response that was tried leaves things, should it turn out to have landed."""
        self._began = asyncio.get_running_loop().time()
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, lambda: tasks.start(self.defer()))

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
        """A public one, which this reply's token can change once it has deferred."""
        return SentMessage(self.origin.tapped or 0, channel_at(self.interaction.client, self.origin.here), self._token)

    @property
    def private_place(self) -> Visibility:
        """The private message that was tapped, or else a new one."""
        return IN_PLACE if self.origin.tapped_in_private else PRIVATE

    @property
    def chosen(self) -> list[str]:
        """What was picked in a menu."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        return list(data.get("values", ()))

    @property
    def acknowledged(self) -> bool:
        return self._state is not _State.SILENT

    @contextmanager
    def preparing(self, visibility: Visibility) -> Iterator[None]:
        """Around slow work for an answer. Anywhere else, a deferral is private."""
        outside, self._preparing = self._preparing, visibility
        try:
            yield
        finally:
            self._preparing = outside

    async def defer(self) -> None:
        async with self._turn:
            if self._state is _State.SILENT:
                if not self._first_try:
                    self._deferred_publicly = self._preparing is PUBLIC and self.origin.may_post
                request = partial(self.interaction.response.defer, ephemeral=not self._deferred_publicly)
                try:
                    with suppress(Beaten):
                        await self._respond(request, _State.ANSWERED if self.origin.tapped else _State.THINKING)
                except failures.REQUEST_ERRORS as error:
                    failures.report("acknowledge a command or tap", error, "Its answer is tried anyway.")

    async def answer(
        self, message: Message, visibility: Visibility = PRIVATE, reader: Audience | None = None
    ) -> SentMessage:
        """A `reader` is given where the request has just changed their preferences."""
        origin, tapped = self.origin, self.origin.tapped if visibility is IN_PLACE else None
        public = not origin.tapped_in_private if tapped else visibility is PUBLIC and origin.may_post
        attached = pictures_on(self.interaction.message) if tapped and self.interaction.message else None

        async def send(view: Rendered) -> _Landed:
            if view.size > LARGE_BYTES:  # A first response has to arrive whole within the deadline.
                await self.defer()
            async with self._turn:
                return (
                    _Landed(await self._change(tapped, view), not public) if tapped else await self._post(view, public)
                )

        with self.preparing(visibility):
            waited = 0 if self.acknowledged else asyncio.get_running_loop().time() - self._began
            audience = origin.channel if public else reader or origin.reader
            landed = await self._uploads.send(message, audience, send, attached=attached, waited=waited)
        channel = channel_at(self.interaction.client, origin.here) if public and not landed.private else None
        return SentMessage(landed.id, channel, self._token, follow_up=landed.follow_up)

    async def add(self, message: Message, visibility: Visibility = PRIVATE) -> None:
        """A word that can be done without, if Discord does not take it. One follow-up is kept for an apology."""
        if self._follow_ups < MOST_FOLLOW_UPS - 1:
            with failures.reported("add a remark to an answer", "It is left out."):
                await self.answer(message, visibility)

    async def _change(self, tapped: int, view: Rendered) -> int:
        if self.acknowledged or not await self._respond(
            lambda: self.interaction.response.edit_message(**view.as_edit())
        ):
            await self.interaction.edit_original_response(**view.as_edit())
        return tapped

    async def _post(self, view: Rendered, public: bool) -> _Landed:
        interaction, fills_original = self.interaction, False
        if self._state is _State.SILENT:
            fills_original = self._first_try is None  # If so, a response that landed unheard is this very one.
            sent = await self._respond(
                lambda: interaction.response.send_message(**view.as_post(), ephemeral=not public)
            )
            if sent and sent.message_id:
                return _Landed(sent.message_id, sent.is_ephemeral())
        placeholder = self._state is _State.THINKING
        if fills_original or (placeholder and public == self._deferred_publicly):
            filled = await interaction.edit_original_response(**view.as_edit())
            self._state = _State.ANSWERED
            return _Landed(filled.id, filled.flags.ephemeral)
        if placeholder:  # Left as it is, it would swallow the follow-up and show it to the wrong people.
            await interaction.edit_original_response(**(await render(note("…"), ENGLISH)).as_edit())
            self._state = _State.ANSWERED
        self._follow_ups += 1
        posted = await interaction.followup.send(**view.as_post(), ephemeral=not public, wait=True)
        if placeholder:
            await interaction.delete_original_response()
        return _Landed(posted.id, posted.flags.ephemeral, follow_up=True)

    async def _respond(self, request: Callable[[], Awaitable[T]], leaves: _State = _State.ANSWERED) -> T | None:
        """Make the first response, twice if the connection drops. None if an earlier try had landed after all."""
        self._alarm.cancel()
        if self.beaten:
            raise Beaten
        if self._too_late:
            raise self._too_late
        began = asyncio.get_running_loop().time()
        untried, self._first_try = self._first_try is None, self._first_try or leaves
        try:
            try:
                response = await request()
            except failures.CONNECTION_ERRORS:
                untried = False
                response = await request()
        except discord.HTTPException as error:
            seconds = asyncio.get_running_loop().time() - began
            if not await self._has_an_answer(error):
                self._too_late = error if error.code == failures.ANSWERED_TOO_LATE else None
                raise
            if untried:
                self._when_beaten()
                if seconds < _OWN_RETRY_SECONDS:
                    self.beaten = True
                    raise Beaten from None
            self._state = self._first_try
            return None
        self._state = leaves
        return response

    async def _has_an_answer(self, error: discord.HTTPException) -> bool:
        """Find out whether a first response was refused because there is one already, whatever the code was."""
        if error.code == failures.ALREADY_ANSWERED:
            return True
        if failures.may_pass(error) or asyncio.get_running_loop().time() - self._began > DEADLINE_SECONDS:
            return False
        with suppress(*failures.REQUEST_ERRORS):
            await self.interaction.original_response()
            return True
        return False


def reply_to(interaction: discord.Interaction) -> Reply:
    """The reply that the client began when this command arrived."""
    reply: Reply = interaction.extras["reply"]
    return reply


REPEATS_PRIVATELY: dict[str, Any] = {"repeats privately": True}
"""The `extras` of a command that would add a public message each time that it is repeated."""
COSTLY: dict[str, Any] = {"costly": True}
"""And of one that takes long enough to be limited for each person."""
