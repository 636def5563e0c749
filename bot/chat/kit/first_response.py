"""This module sends the one first response that an interaction may have, which Discord must get in three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple, TypeVar

import discord

from bot.chat.kit import failures
from bot.engine.refusal import Refused
from bot.sessions.sight import loop_now

T = TypeVar("T")

DEADLINE_SECONDS = 3
_PATIENCE_SECONDS = DEADLINE_SECONDS + 1
_OWN_RETRY_SECONDS = 1
"""discord.py waits at least this long before it repeats, unasked, a request that may have landed."""


class Beaten(Refused):
    """This is raised when another copy of the bot, running on the same token, has answered first."""

    def __init__(self) -> None:
        super().__init__("Another copy of the bot has answered.")


class Shows(Enum):
    """These are the things that a first response can put on the screen."""

    PRIVATE_PLACEHOLDER = auto()
    PUBLIC_PLACEHOLDER = auto()
    ANSWER = auto()
    """This is also what a deferred tap shows, since it leaves its message as it is."""


def placeholder(*, public: bool) -> Shows:
    return Shows.PUBLIC_PLACEHOLDER if public else Shows.PRIVATE_PLACEHOLDER


class Witness(NamedTuple):
    """A witness holds the callbacks that are told how a first response has fared."""

    landed: Callable[[], None]
    failed: Callable[[int], None]
    """This callback is given the id of the interaction whose response failed."""
    was_beaten: Callable[[], None]


class FirstResponse:
    """This sends an interaction's first response, and remembers what that shows or why it cannot be sent."""

    def __init__(self, interaction: discord.Interaction, witness: Witness) -> None:
        self._interaction = interaction
        self._witness = witness
        self._arrived_at = loop_now()
        self._first_tried: Shows | None = None
        """This is what the first try would show, or None until there has been a try."""
        self._hopeless: Exception | None = None
        """This error is raised in place of any further try, which would only burden a slow line."""
        self.shows: Shows | None = None
        """This is what the response has put on the screen, or None until a response has landed."""

    @property
    def beaten(self) -> bool:
        """Tell whether another copy of the bot has surely answered first."""
        return isinstance(self._hopeless, Beaten)

    @property
    def has_landed(self) -> bool:
        return self.shows is not None

    @property
    def untried(self) -> bool:
        return self._first_tried is None

    @property
    def seconds_used(self) -> float:
        """Return how long ago the interaction reached the bot."""
        return loop_now() - self._arrived_at

    async def send(self, request: Callable[[], Awaitable[T]], shows: Shows) -> T | None:
        """Make the request for the response, tell the witness how it fared, and return its result.

        Return None if the interaction turns out to have a response already, as when an earlier try landed though
        Discord's answer to it was lost.
        """
        if self._hopeless:
            raise self._hopeless
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                response = await self._try_twice_if_cut_off(request, shows)
        except failures.REQUEST_ERRORS as error:
            if failures.code(error) == failures.ANSWERED_TOO_LATE:
                self._hopeless = error
            self._witness.failed(self._interaction.id)
            raise
        self._witness.landed()
        return response

    async def _try_twice_if_cut_off(self, request: Callable[[], Awaitable[T]], shows: Shows) -> T | None:
        try:
            return await self._try(request, shows)
        except failures.CONNECTION_ERRORS:
            return await self._try(request, shows)

    async def _try(self, request: Callable[[], Awaitable[T]], shows: Shows) -> T | None:
        """Make the request once, and return its result, or None if the interaction has a response already.

        If this was the bot's first try, that response seems to be another copy's.
        """
        is_the_first_try = self.untried
        self._first_tried = self._first_tried or shows
        began = loop_now()
        try:
            response = await request()
        except discord.HTTPException as error:
            seconds = loop_now() - began
            if not await self._has_an_answer(error):
                raise
            if is_the_first_try:
                self._give_way(surely=seconds < _OWN_RETRY_SECONDS)
            self.shows = self._first_tried
            return None
        self.shows = shows
        return response

    async def _has_an_answer(self, error: discord.HTTPException) -> bool:
        """Find out whether a request was refused because the interaction has a response, whatever the code was."""
        if error.code == failures.ALREADY_ANSWERED:
            return True
        if failures.is_temporary(error) or self.seconds_used > DEADLINE_SECONDS:
            return False
        # A tap has an original response even before it is answered, so finding that would prove nothing.
        if self._interaction.message and not failures.is_gone(error):
            return False
        with suppress(*failures.REQUEST_ERRORS):
            await self._interaction.original_response()
            return True
        return False

    def _give_way(self, *, surely: bool) -> None:
        """Note that another copy seems to have answered. If it `surely` has, raise `Beaten` and send nothing more."""
        self._witness.was_beaten()
        if surely:
            self._hopeless = Beaten()
            raise self._hopeless
