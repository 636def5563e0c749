"""This module sends messages, and is the one place that decides whether a message gets its pictures.

Pictures are left out when they would be late, because the host's line to the internet or the thread that draws them
is too busy. The message then goes in words, which is called plain.
"""

import logging
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Hashable, Mapping
from contextlib import AbstractContextManager
from math import inf
from typing import TypeVar

import discord

from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.backlog import LOAD_SECONDS, Backlog, Priority
from bot.chat.kit.layout import Message
from bot.chat.kit.rate_limit import RateLimit
from bot.chat.kit.rendering import Rendered, Undrawable, render
from bot.preferences import Look
from bot.sessions.sight import loop_now

log = logging.getLogger(__name__)
T = TypeVar("T")
Request = Callable[[Rendered], Awaitable[T]]

_MOST_SECONDS = {Priority.PRIVATE_PICTURE: 1.5, Priority.PUBLIC_PICTURE: 2.2}
"""A picture may be expected to take this long at most, of the three seconds that Discord allows."""
_MOST_SECONDS_MAKING_WAY = 0.7
"""A private picture may take only this long while a shared table with a large picture is being played."""
PLAIN_SECONDS = 15
"""A table that has lost its picture goes without for at least this long, so that its look does not flicker."""
SPARED_SECONDS = 15 * 60
"""A server goes without pictures for this long after Discord has refused a picture there."""
UNANSWERED_SECONDS = 2 * 60
"""A server goes without pictures for this long after a picture there got no answer, or a 5xx."""
_FIRST_FLIGHT_BYTES = 14_600
"""TCP sends this much and then waits to hear that it has arrived, so a larger picture queues for the line twice."""
LARGE_BYTES = 100_000
"""An upload counts as this large at most, since a larger upload shares the line and does not hold it all the while."""
_ACKNOWLEDGEMENT_BYTES = 600
_MOST_LOAD = 0.8
"""A table gets its picture back only if the load would stay within this, or another table would lose its picture."""
_MOST_REMEMBERED = 5000
_ASSUMED_LINE_SPEED = 125_000
_ASSUMED_DRAWING_SPEED = 500_000
"""Both speeds are in bytes a second. They are those of a home's line and a slow computer, until more is known."""


class Uploads:
    """This sends each message with its pictures or in words, by how busy the line and the drawing thread are."""

    def __init__(self) -> None:
        self.command_ids: dict[str, int] = {}
        """This maps each slash command's whole name to its id. It is empty until Discord has given the ids."""
        self._line = Backlog(_ASSUMED_LINE_SPEED)
        self._drawing = Backlog(_ASSUMED_DRAWING_SPEED)
        self._refused_servers = RateLimit(SPARED_SECONDS)
        self._unanswered_servers = RateLimit(UNANSWERED_SECONDS)
        self._people_uploading: set[int] = set()
        self._plain_since: OrderedDict[Hashable, float] = OrderedDict()
        """This says when each subject that is going without its picture lost it."""
        self._regained_at = deque[float](maxlen=100)
        """These are the latest instants at which a subject got its picture back."""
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
        """Send a message by `request`: with its pictures if they would be in time and are taken, or else in words.

        `attached` has the ids, by name, of the pictures on the message that is to be changed.
        `waited` is how many seconds of its deadline an answer has used already.
        `can_wait` is True for a post that has no deadline, and so keeps its pictures however busy the line is.
        `before_queueing` is called if even words must wait for the line.
        `went_the_same_way` tells from a request's result whether it was taken without falling back on another route.
        """
        with_pictures = self._may_have_pictures(message, audience)
        if with_pictures and not can_wait:
            with_pictures = self._can_afford_pictures(message, audience, waited)
            self._note_choice(message, audience, with_pictures=with_pictures)

        refusal = None
        if with_pictures:
            try:
                return await self._send_with_pictures(message, audience, request, attached or {})
            except Undrawable:
                log.exception("A picture could not be drawn, so its message goes in words")
            except failures.REQUEST_ERRORS as error:
                if failures.is_temporary(error):
                    self._note_unanswered_picture(audience.guild, error)
                    raise
                refusal = error

        if self._line.is_full:
            if before_queueing:
                await before_queueing()
            await self._line.wait_for_room()
        in_words = await render(message, audience.language, self.command_ids)
        sent = await self._upload(in_words, request)
        if refusal and went_the_same_way(sent):  # Only the picture differed, so the picture was what Discord refused.
            self._note_refused_picture(audience.guild, refusal)
        return sent

    def acknowledging(self) -> AbstractContextManager[None]:
        """Count a bare acknowledgement as on the line while the block runs. An acknowledgement never queues."""
        return self._line.holding(_ACKNOWLEDGEMENT_BYTES, Priority.WORDS)

    # These methods decide, and change nothing.

    def _may_have_pictures(self, message: Message, audience: Audience) -> bool:
        """Tell whether a message has pictures that its audience wants and may be sent, however busy the line is."""
        if message.picture_bytes <= 0 or audience.look is Look.TEXT or not audience.may_attach:
            return False
        if self._refused_servers.used(audience.guild) or self._unanswered_servers.used(audience.guild):
            return False
        return audience.person not in self._people_uploading

    def _can_afford_pictures(self, message: Message, audience: Audience, waited: float) -> bool:
        """Tell whether a message's pictures would be in time, and if its subject has lost them, may come back."""
        size = message.picture_bytes
        priority = _priority(audience)
        if self._line.has_a_queue or self._seconds_allowed(priority) - self._seconds_expected(size) < waited:
            return False
        plain_since = self._plain_since.get(_subject(message, audience))
        if plain_since is None:
            return True
        return loop_now() >= plain_since + PLAIN_SECONDS and self._has_room_to_regain(size, priority)

    def _seconds_allowed(self, priority: Priority) -> float:
        """Return the longest that a picture of this priority may be expected to take just now."""
        if priority is Priority.PRIVATE_PICTURE and loop_now() < self._making_way_until:
            return _MOST_SECONDS_MAKING_WAY
        return _MOST_SECONDS[priority]

    def _seconds_expected(self, size: int) -> float:
        """Estimate how long a picture would take to send or to draw, whichever is worse.

        The time to draw counts double, since drawing slows every other answer meanwhile.
        """
        # The pictures that are being drawn will reach the line first. The line adds its own bytes in flight once.
        bytes_ahead = self._drawing.bytes_in_flight
        if size > _FIRST_FLIGHT_BYTES:
            bytes_ahead += self._drawing.bytes_in_flight + self._line.bytes_in_flight
        seconds_to_send = self._line.seconds_for(bytes_ahead + size)
        seconds_to_draw = self._drawing.seconds_for(size)
        return max(seconds_to_send, 2 * seconds_to_draw)

    def _has_room_to_regain(self, size: int, priority: Priority) -> bool:
        """Tell whether the line and the drawing thread have room for a subject to get its picture back.

        There must be room for this picture, for the subject's next, and for the next of each subject that has only
        just got its own picture back.
        """
        lately = loop_now() - LOAD_SECONDS
        just_regained = sum(instant > lately for instant in self._regained_at)
        extra_bytes = size * (2 + just_regained)
        line_load = self._line.load(priority, self._drawing.bytes_in_flight + extra_bytes)
        drawing_load = self._drawing.load(priority, extra_bytes)
        return max(line_load, drawing_load) <= _MOST_LOAD

    # These methods remember what was decided, and what came of it.

    def _note_choice(self, message: Message, audience: Audience, *, with_pictures: bool) -> None:
        """Remember whether a message's pictures could be afforded, since later choices depend on that.

        A large public picture has private pictures make way for a while, whether or not it could go this time.
        """
        if _priority(audience) is Priority.PUBLIC_PICTURE and message.picture_bytes > _FIRST_FLIGHT_BYTES:
            self._making_way_until = loop_now() + PLAIN_SECONDS
        subject = _subject(message, audience)
        if with_pictures:
            self._end_any_plain_spell(subject)
        else:
            self._begin_a_plain_spell(subject)
            self._warn_of_any_limit()

    def _begin_a_plain_spell(self, subject: Hashable) -> None:
        """Note that a subject has lost its picture, unless it was going without already."""
        if subject is None or subject in self._plain_since:
            return
        self._plain_since[subject] = loop_now()
        if len(self._plain_since) > _MOST_REMEMBERED:
            self._plain_since.popitem(last=False)

    def _end_any_plain_spell(self, subject: Hashable) -> None:
        """Note that a subject has its picture back, if it was going without."""
        if subject in self._plain_since:
            del self._plain_since[subject]
            self._regained_at.append(loop_now())

    def _warn_of_any_limit(self) -> None:
        """Tell the host if the line or the processor has been found unable to keep up."""
        if self._line.saturated:
            _warn_of_limit("line")
        elif self._drawing.saturated:
            _warn_of_limit("processor")

    def _note_unanswered_picture(self, guild: int, error: Exception) -> None:
        """Have a server go without pictures for a while, since a line or Discord may fail only large requests."""
        if failures.status(error) != 429:
            failures.report("send a picture", error, "The server goes without pictures for two minutes.", guild)
            self._unanswered_servers.take(guild)

    def _note_refused_picture(self, guild: int, refusal: Exception) -> None:
        """Report that Discord refused a picture, and have the server go without pictures for a while."""
        failures.report("send a picture", refusal, "It went in words.", guild)
        if failures.code(refusal) != failures.MISSING_PERMISSIONS:  # A permission is missing in one channel alone.
            self._refused_servers.take(guild)

    # These methods send.

    async def _send_with_pictures(
        self, message: Message, audience: Audience, request: Request[T], attached: Mapping[str, int]
    ) -> T:
        """Draw a message's pictures and send it, without uploading again any picture that is `attached` already."""
        priority = _priority(audience)
        if audience.person is not None:
            self._people_uploading.add(audience.person)
        try:
            with self._drawing.holding(message.picture_bytes, priority):
                view = await render(message, audience.language, self.command_ids, pictures=True)
            if attached.keys() & view.contents.keys():
                try:
                    return await self._upload(view.keeping(attached), request, priority)
                except discord.HTTPException as error:  # The picture may have been replaced since the tap.
                    if failures.is_temporary(error):
                        raise
            return await self._upload(view, request, priority)
        finally:
            self._people_uploading.discard(audience.person)

    async def _upload(self, view: Rendered, request: Request[T], priority: Priority = Priority.WORDS) -> T:
        """Make a request, and count its bytes as on the line meanwhile."""
        with self._line.holding(min(view.size, LARGE_BYTES), priority):
            return await request(view)


def _priority(audience: Audience) -> Priority:
    return Priority.PUBLIC_PICTURE if audience.person is None else Priority.PRIVATE_PICTURE


def _subject(message: Message, audience: Audience) -> Hashable:
    """Return a key for what a message shows and to whom, or None if it shows nothing that is shown repeatedly."""
    return (message.subject, audience.person) if message.subject else None


def _warn_of_limit(limit: str) -> None:
    words = f"Play is busy, and this computer's {limit} is the limit. Tables go without pictures until there is room."
    log.warning(words, extra={"kind": limit})
