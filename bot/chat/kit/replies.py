"""Answering an interaction: in time, once, and as privately as the answer needs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, TypeVar

import discord
from msgspec.structs import replace

from bot.chat.kit import failures
from bot.chat.kit.audience import ANYONE
from bot.chat.kit.callback import update_message
from bot.chat.kit.invite import NoBotUser, invite_link
from bot.chat.kit.layout import Message, note
from bot.chat.kit.rendering import render
from bot.engine.names import visible
from bot.engine.refusal import Refused
from bot.engine.table.commands import Actor, Version
from bot.language.phrases import Phrase, phrase
from bot.store.location import Location
from bot.tasks import Tasks

log = logging.getLogger(__name__)
T = TypeVar("T")

DEFER_AFTER_SECONDS = 1.5
"""Discord allows 3."""
_OWN_RETRY_SECONDS = 1
"""discord.py waits at least this long before it repeats, unasked, a request that may have landed."""


class Beaten(Refused):
    def __init__(self) -> None:
        super().__init__("Another copy of the bot has answered.")


class Posted(NamedTuple):
    message: int
    answered: discord.Interaction | None
    """Its token edits this message for 15 minutes, whatever the bot may do in the channel."""


class _State(Enum):
    SILENT = auto()
    THINKING = auto()
    """A command was deferred, and a placeholder waits for the answer."""
    ANSWERED = auto()


class Reply:
    """Defers by itself if no answer has been given in time."""

    def __init__(self, interaction: discord.Interaction, tasks: Tasks, when_beaten: Callable[[], None]) -> None:
        self.interaction, self.clicked = interaction, interaction.message
        self.beaten, self._when_beaten = False, when_beaten
        """Whether the first answer was surely another copy's. Nothing more is then sent."""
        self.may_post = self.clicked is not None
        """Whether the channel may gain a message. If not, every new message is private."""
        self.channel = self.reader = ANYONE
        """The audiences of a public answer and of a private one."""
        self.counted: Phrase | None = None
        """Set once the request has changed a table: what to say if the answer fails, so that it is not made again."""
        self._deferred_publicly = False
        self._state, self._turn = _State.SILENT, asyncio.Lock()
        self._first_try: _State | None = None
        """Where the first response that was tried leaves things, should it turn out to have landed."""
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, lambda: tasks.start(self.defer()))

    @property
    def location(self) -> Location:
        guild, channel = self.interaction.guild_id, self.interaction.channel_id
        if guild is None or channel is None:
            raise Refused(phrase("Holecard deals in a server's channels. Try it there."))
        return Location(guild, channel)

    @property
    def own_location(self) -> Location:
        return self.location.owned_by(self.user)

    @property
    def channels(self) -> tuple[int, int | None]:
        """The channel, and its parent if it is a thread."""
        return self.location.channel, getattr(self.interaction.channel, "parent_id", None)

    @property
    def guild(self) -> discord.Guild:
        guild = self.interaction.client.get_guild(self.location.guild)
        if guild and not guild.unavailable:
            return guild
        if guild is None and self.interaction.client.is_ready():
            raise NoBotUser(invite_link(self.interaction.application_id))
        raise Refused(phrase("Discord has not yet told the bot about this server. Try again in a moment."))

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def asked_at(self) -> float:
        """By Discord's clock."""
        return self.interaction.created_at.timestamp()

    @property
    def chosen(self) -> list[str]:
        """What was picked in a menu."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        return list(data.get("values", ()))

    @property
    def acknowledged(self) -> bool:
        return self._state is not _State.SILENT

    @property
    def clicked_in_private(self) -> bool:
        return bool(self.clicked and self.clicked.flags.ephemeral)

    def may(self, permission: Literal["manage_guild", "manage_roles", "manage_messages"]) -> bool:
        allowed = self.interaction.permissions
        return allowed.administrator or bool(getattr(allowed, permission))

    def actor(self, saw: Version | None = None) -> Actor:
        return replace(
            person(self.interaction.user),
            nonce=str(self.interaction.id),
            at=self.asked_at,
            saw=saw,
            moderator=self.may("manage_messages"),
        )

    async def defer(self) -> None:
        async with self._turn:
            if self._state is _State.SILENT:
                leaves = _State.ANSWERED if self.clicked else _State.THINKING
                if not self._first_try:
                    self._deferred_publicly = self.may_post
                public = self._deferred_publicly
                try:
                    await self._respond(lambda: self.interaction.response.defer(ephemeral=not public), leaves)
                except Beaten:
                    pass
                except failures.REQUEST_ERRORS as error:
                    log.warning("An interaction could not be acknowledged: %s", failures.brief(error))

    async def send(self, message: Message, *, public: bool = False) -> Posted:
        """Answer with a new message."""
        interaction, public = self.interaction, public and self.may_post
        view = await render(message, self.channel if public else self.reader)
        async with self._turn:
            fills_original = False
            if self._state is _State.SILENT:
                fills_original = self._first_try is None  # If so, a response that landed unheard is this very one.
                sent = await self._respond(
                    lambda: interaction.response.send_message(**view.as_post(), ephemeral=not public)
                )
                if sent and sent.message_id:
                    return Posted(sent.message_id, interaction)
            placeholder = self._state is _State.THINKING
            if fills_original or (placeholder and public == self._deferred_publicly):
                filled = await interaction.edit_original_response(**view.as_edit())
                self._state = _State.ANSWERED
                return Posted(filled.id, interaction)
            if placeholder:  # Left as it is, it would swallow the follow-up and show it to the wrong people.
                await interaction.edit_original_response(**(await render(note("…"), ANYONE)).as_edit())
                self._state = _State.ANSWERED
            posted = await interaction.followup.send(**view.as_post(), ephemeral=not public, wait=True)
            if placeholder:
                await interaction.delete_original_response()
            return Posted(posted.id, None)

    async def update(self, message: Message) -> None:
        """Answer a click by changing its message."""
        view = await render(message, self.reader if self.clicked_in_private else self.channel)
        async with self._turn:
            if self.acknowledged or not await self._respond(lambda: update_message(self.interaction, view)):
                await self.interaction.edit_original_response(**view.as_edit())

    async def _respond(self, request: Callable[[], Awaitable[T]], leaves: _State = _State.ANSWERED) -> T | None:
        """Make the first response, twice if the connection drops. None if an earlier try had landed after all."""
        self._alarm.cancel()
        if self.beaten:
            raise Beaten
        began = asyncio.get_running_loop().time()
        untried, self._first_try = self._first_try is None, self._first_try or leaves
        try:
            try:
                response = await request()
            except failures.CONNECTION_ERRORS:
                untried = False
                response = await request()
        except discord.HTTPException as error:
            if error.code != failures.ALREADY_ANSWERED:
                raise
            if untried:
                self._when_beaten()
                if asyncio.get_running_loop().time() - began < _OWN_RETRY_SECONDS:
                    self.beaten = True
                    raise Beaten from None
            self._state = self._first_try
            return None
        self._state = leaves
        return response


def person(user: discord.User | discord.Member) -> Actor:
    """Someone whose name shows nothing goes by their username."""
    return Actor(user.id, visible(user.display_name) or user.name, username=user.name)


def reply_to(interaction: discord.Interaction) -> Reply:
    """The reply that the client began when this command arrived."""
    reply: Reply = interaction.extras["reply"]
    return reply


PUBLIC: dict[str, Any] = {"public": True}
"""The `extras` of a command whose answer is for the whole channel."""
RATIONED: dict[str, Any] = {"public": True, "rationed": True}
"""And of one that would add a message each time that it is repeated."""
COSTLY: dict[str, Any] = {"costly": True}
"""And of one that takes long enough to be limited for each person."""
