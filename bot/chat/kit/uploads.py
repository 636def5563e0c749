"""Sending a message, and the one place that decides whether it gets its pictures."""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import AbstractContextManager
from math import inf
from typing import TypeVar

import discord

from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.backlog import FIRST_FLIGHT_BYTES, LOAD_SECONDS, Backlog, Priority
from bot.chat.kit.layout import Message
from bot.chat.kit.rate_limit import RateLimit
from bot.chat.kit.rendering import Rendered, Undrawable, render
from bot.preferences import Look

log = logging.getLogger(__name__)
T = TypeVar("T")
Request = Callable[[Rendered], Awaitable[T]]

_MOST_SECONDS = {Priority.PRIVATE_PICTURE: 1.5, Priority.PUBLIC_PICTURE: 2.2}
"""The longest that a picture may be expected to take, of Discord's 3."""
_MOST_SECONDS_MAKING_WAY = 0.7
"""For a private one, while a table with a large picture is being played."""
PLAIN_SECONDS = 15
"""The least time for which a table that has lost its picture goes without."""
SPARED_SECONDS = 15 * 60
"""A server goes without pictures for so long after one was refused."""
UNANSWERED_SECONDS = 2 * 60
"""And for so long after one got no answer."""
_ACKNOWLEDGEMENT_BYTES = 600
LARGE_BYTES = 100_000
"""A larger upload shares the line with the others, and does not hold them up for all its length."""
_MOST_LOAD = 0.8
"""A table has its picture back only while that leaves some room, or another would lose its own."""
_MOST_REMEMBERED = 5000
_HOME_LINE, _SLOW_DRAWING = 125_000, 500_000
"""Bytes a second, until they have been seen to be otherwise."""


class Uploads:
    def __init__(self) -> None:
        self.command_ids: dict[str, int] = {}
        """By whole name, once Discord has said."""
        self._line, self._drawing = Backlog(_HOME_LINE), Backlog(_SLOW_DRAWING)
        self._spared = RateLimit(SPARED_SECONDS)
        self._unanswered = RateLimit(UNANSWERED_SECONDS)
        self._uploading: set[int] = set()
        self._plain_since: OrderedDict[Hashable, float] = OrderedDict()
        self._returns = deque[float](maxlen=100)
        self._making_way_until = -inf

    async def send(
        self,
        message: Message,
        audience: Audience,
        request: Request[T],
        *,
        attached: Mapping[str, int] | None = None,
        waited: float = 0,
        can_wait: bool = False,
        before_queueing: Callable[[], Awaitable[None]] | None = None,
        went_the_same_way: Callable[[T], bool] = lambda _: True,
    ) -> T:
        """Send a message with its pictures if they would be in time and are taken, and otherwise in words.

        `attached` has the ids, by name, of the pictures on the message that is to be changed. `waited` is how much of
        its deadline an answer has used already. `before_queueing` is called if even words must wait for the line.
        `went_the_same_way` tells from a request's result whether it was taken without falling back on another route.
        """
        refusal = None
        if self._may_have_pictures(message, audience) and (can_wait or self._in_time(message, audience, waited)):
            try:
                return await self._with_pictures(message, audience, request, attached or {})
            except Undrawable:
                log.exception("A picture could not be drawn, so its message goes in words")
            except failures.REQUEST_ERRORS as error:
                if failures.may_pass(error):
                    self._do_without_for_a_while(audience.guild, error)
                    raise
                refusal = error
        if self._line.is_full:
            if before_queueing:
                await before_queueing()
            await self._line.queue()
        sent = await self._upload(await render(message, audience.language, self.command_ids), request)
        if refusal and went_the_same_way(sent):  # Then it was the picture that was refused.
            failures.report("send a picture", refusal, "It went in words.", audience.guild)
            if failures.code(refusal) != failures.MISSING_PERMISSIONS:  # Which holds for one channel alone.
                self._spared.take(audience.guild)
        return sent

    def acknowledging(self) -> AbstractContextManager[None]:
        """Count a bare acknowledgement as on the line. It never queues."""
        return self._line.holding(_ACKNOWLEDGEMENT_BYTES, Priority.WORDS)

    def _do_without_for_a_while(self, guild: int, error: Exception) -> None:
        """Go without pictures after one has failed, since a line or a server may fail large requests alone."""
        if failures.status(error) != 429:
            failures.report("send a picture", error, "The server goes without pictures for two minutes.", guild)
            self._unanswered.take(guild)

    def _may_have_pictures(self, message: Message, audience: Audience) -> bool:
        wanted = message.picture_bytes > 0 and audience.look is not Look.TEXT and audience.may_attach
        spared = self._spared.used(audience.guild) or self._unanswered.used(audience.guild)
        return wanted and not spared and audience.person not in self._uploading

    def _in_time(self, message: Message, audience: Audience, waited: float) -> bool:
        size, now, priority = message.picture_bytes, asyncio.get_running_loop().time(), _priority(audience)
        subject = (message.subject, audience.person) if message.subject else None
        in_time = self._time_to_spare(size, priority, now) >= waited and not self._line.has_a_queue
        if subject in self._plain_since:
            rested = now >= self._plain_since[subject] + PLAIN_SECONDS
            if in_time := in_time and rested and self._has_room(size, priority, now):
                del self._plain_since[subject]
                self._returns.append(now)
        elif subject and not in_time:
            self._plain_since[subject] = now
            if len(self._plain_since) > _MOST_REMEMBERED:
                self._plain_since.popitem(last=False)
        if not in_time and (self._line.saturated or self._drawing.saturated):
            _tell_of_limit("line" if self._line.saturated else "processor")
        return in_time

    def _time_to_spare(self, size: int, priority: Priority, now: float) -> float:
        """Drawing may take half as long as the line, since it slows every other answer meanwhile."""
        ahead, most = self._drawing.waiting, _MOST_SECONDS[priority]
        if size > FIRST_FLIGHT_BYTES:
            ahead += self._drawing.waiting + self._line.waiting
        if priority is Priority.PRIVATE_PICTURE and now < self._making_way_until:
            most = _MOST_SECONDS_MAKING_WAY
        elif priority is Priority.PUBLIC_PICTURE and size > FIRST_FLIGHT_BYTES:
            self._making_way_until = now + PLAIN_SECONDS
        return most - max(self._line.seconds_for(ahead + size), 2 * self._drawing.seconds_for(size))

    def _has_room(self, size: int, priority: Priority, now: float) -> bool:
        """For this picture and the next, and the next of each table that has only just had its own back."""
        more = size * (2 + sum(at > now - LOAD_SECONDS for at in self._returns))
        line = self._line.load(priority, self._drawing.waiting + more)
        return max(line, self._drawing.load(priority, more)) <= _MOST_LOAD

    async def _with_pictures(
        self, message: Message, audience: Audience, request: Request[T], attached: Mapping[str, int]
    ) -> T:
        priority = _priority(audience)
        if audience.person is not None:
            self._uploading.add(audience.person)
        try:
            with self._drawing.holding(message.picture_bytes, priority):
                view = await render(message, audience.language, self.command_ids, pictures=True)
            if attached.keys() & view.contents.keys():
                try:
                    return await self._upload(view.keeping(attached), request, priority)
                except discord.HTTPException as error:  # The picture may have been replaced since the tap.
                    if failures.may_pass(error):
                        raise
            return await self._upload(view, request, priority)
        finally:
            self._uploading.discard(audience.person)

    async def _upload(self, view: Rendered, request: Request[T], priority: Priority = Priority.WORDS) -> T:
        with self._line.holding(min(view.size, LARGE_BYTES), priority):
            return await request(view)


def _priority(audience: Audience) -> Priority:
    return Priority.PUBLIC_PICTURE if audience.person is None else Priority.PRIVATE_PICTURE


def _tell_of_limit(limit: str) -> None:
    words = f"Play is busy, and this computer's {limit} is the limit. Tables go without pictures until there is room."
    log.warning(words, extra={"kind": limit})
