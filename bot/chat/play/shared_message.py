"""A shared table's message: how it stands, and changing it when no request is there to answer."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from bot.chat.kit import failures
from bot.chat.kit.rendering import NOBODY, Rendered
from bot.chat.kit.sent import SentMessage, in_time
from bot.engine.table.commands import Version
from bot.league.news import ViewWithNews
from bot.store.location import Location
from bot.store.rounds.snapshots import Messages
from bot.tasks import Tasks

T = TypeVar("T")

EDITS_BEFORE_A_NEW_POST = 3
"""discord.py waits out the cap on editing old messages, so from here that cap looks like any passing failure."""
CUP_EDIT_SECONDS = 5
"""The least time between a cup's unasked edits of one message."""


@dataclass(slots=True)
class SharedMessage:
    location: Location
    channel: discord.PartialMessageable
    sent: SentMessage | None = None
    behind: bool = False
    """Whether the table has changed since."""
    updated_at: float = 0
    refused: bool = False
    """Discord refused every way of changing it, so nothing is tried until someone interacts."""
    may_attach: bool = True
    has_guests: bool = False
    failures: int = 0
    retry: asyncio.TimerHandle | None = None
    rest: asyncio.TimerHandle | None = None
    """A final's, after an unasked edit."""
    podium: ViewWithNews | None = None
    """The finished game that it shows."""
    shown_on_request: tuple[Version | None, float] = (None, 0.0)
    """The version that `/table show` last brought down, and when."""
    nudge: int | None = None
    nudged: tuple[int, ...] = ()
    nudging: asyncio.Lock = field(default_factory=asyncio.Lock)
    updating: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while an update is in flight, so that an old state never lands on a new one."""

    @property
    def id(self) -> int:
        return self.sent.id if self.sent else 0

    @property
    def ids(self) -> Messages:
        return Messages(self.id or None, self.nudge)

    @property
    def link(self) -> str:
        where = "@me" if self.location.is_conversation else self.location.guild
        return f"https://discord.com/channels/{where}/{self.channel.id}/{self.id or ''}"

    @property
    def needs_a_tap(self) -> bool:
        """Whether nothing can change it until an interaction brings a token, since the bot is no member there."""
        return not (self.channel.guild or (self.sent and self.sent.token and not self.refused))

    def call_off_retry(self) -> None:
        if self.retry:
            self.retry.cancel()
        self.retry = None

    async def edit_or_post(
        self, rendered: Rendered, version: Version, tasks: Tasks, landed_late: Callable[[], None]
    ) -> SentMessage | None:
        """Returns the new message, if it had to post one."""

        async def patiently(request: Coroutine[Any, Any, T]) -> T:
            """Cancelled while it sleeps out a global rate limit, a request stops discord.py from sending another."""
            task = tasks.start(request, expecting=failures.REQUEST_ERRORS)
            try:
                return await in_time(asyncio.shield(task))
            except TimeoutError:
                task.add_done_callback(lambda _: landed_late())
                raise

        if self.sent and not self.channel.guild:
            await patiently(self.sent.edit(rendered))
            return None
        if self.sent and (self.podium or self.failures < EDITS_BEFORE_A_NEW_POST):
            try:
                await patiently(self.sent.edit(rendered))
                return None
            except failures.REQUEST_ERRORS as error:
                for_its_picture = rendered.contents and not failures.is_gone(error)
                if failures.may_pass(error) or failures.code(error) == failures.UNKNOWN_CHANNEL or for_its_picture:
                    raise
                if self.podium:  # It has been seen, so whoever deleted it does not want it back.
                    return None
        nonce = f"{version.table}{version.number}.{self.id % 10**5}"[-25:]
        posting = self.channel.send(**rendered.as_post(), allowed_mentions=NOBODY, nonce=nonce, silent=True)
        return SentMessage((await patiently(posting)).id, self.channel)
