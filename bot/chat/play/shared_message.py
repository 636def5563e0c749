"""A channel's table message: where it is, and each way of changing it."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypeVar

import discord

from bot.chat.kit import failures
from bot.chat.kit.rendering import Rendered
from bot.chat.kit.replies import Posted
from bot.engine.table.commands import Version
from bot.engine.table.view import TableView
from bot.store.location import Location
from bot.store.rounds.snapshots import Messages

log = logging.getLogger(__name__)
T = TypeVar("T")

REQUEST_SECONDS = 10
TOKEN_SECONDS = 14 * 60
NEARLY_AN_HOUR = timedelta(minutes=50)
"""Discord rations the edits of a message that is an hour old."""


@dataclass(slots=True)
class Handle:
    """A message, with the last interaction that it answered."""

    client: discord.Client
    channel: int
    message: int
    _answered: discord.Interaction | None = None
    _token_expires: float = 0.0

    @property
    def has_token(self) -> bool:
        return self._live_interaction() is not None

    @property
    def aged(self) -> bool:
        return discord.utils.utcnow() - discord.utils.snowflake_time(self.message) >= NEARLY_AN_HOUR

    def hold(self, answered: discord.Interaction | None) -> None:
        self._answered, self._token_expires = answered, asyncio.get_running_loop().time() + TOKEN_SECONDS

    async def edit(self, view: Rendered) -> None:
        """By its token while one lasts, since that needs no permission and is outside the global rate limit."""
        if interaction := self._live_interaction():
            try:
                await interaction.edit_original_response(**view.as_edit())
                return
            except discord.HTTPException as error:
                if failures.may_pass(error) or error.code == failures.UNKNOWN_MESSAGE:
                    raise
                self._answered = None
        await self._partial().edit(**view.as_edit())

    async def delete(self) -> None:
        """A message that cannot be deleted is left, and taps on it are answered privately."""
        if interaction := self._live_interaction():
            with suppress(*failures.REQUEST_ERRORS):
                await interaction.delete_original_response()
                return
        try:
            await self._partial().delete()
        except failures.REQUEST_ERRORS as error:
            log.debug("Message %d was not deleted: %s", self.message, failures.brief(error))

    def _live_interaction(self) -> discord.Interaction | None:
        return self._answered if asyncio.get_running_loop().time() < self._token_expires else None

    def _partial(self) -> discord.PartialMessage:
        return self.client.get_partial_messageable(self.channel).get_partial_message(self.message)


@dataclass(slots=True)
class SharedMessage:
    location: Location
    handle: Handle | None = None
    stale: bool = False
    """The message is behind the table."""
    barred: bool = False
    """Discord refused every way of painting, so nothing is tried until someone interacts."""
    may_attach: bool = True
    failures: int = 0
    retry: asyncio.TimerHandle | None = None
    podium: TableView | None = None
    """The finished game that the message shows."""
    shown_on_request: tuple[Version | None, float] = (None, 0.0)
    """The version that `/table show` last brought down, and when."""
    nudge: int | None = None
    nudged: tuple[int, ...] = ()
    nudging: asyncio.Lock = field(default_factory=asyncio.Lock)
    painting: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while a paint is in flight, so that an old state never lands on a new one."""

    @property
    def message(self) -> int | None:
        return self.handle.message if self.handle else None

    @property
    def messages(self) -> Messages:
        return Messages(self.message, self.nudge)

    @property
    def link(self) -> str:
        return f"https://discord.com/channels/{self.location.guild}/{self.location.channel}/{self.message or ''}"

    def call_off_retry(self) -> None:
        if self.retry:
            self.retry.cancel()
        self.retry = None

    def move_to(self, client: discord.Client, posted: Posted) -> Handle | None:
        """Make a message the current one. Returns the one that it replaces."""
        replaced = self.handle if self.message != posted.message else None
        self.handle = Handle(client, self.location.channel, posted.message)
        self.handle.hold(posted.answered)
        return replaced


async def in_time(request: Awaitable[T]) -> T:
    """A request that hangs would hold a paint's lock, and with it the whole table."""
    async with asyncio.timeout(REQUEST_SECONDS):
        return await request
