"""This module keeps a message current whatever Discord does. The message may be a table's, a cup's or a board's.

An update is either the answer to an interaction, or an unasked edit or post that the bot makes in the background.
`updating.py` decides when an unasked update is made, and this module gets each update to Discord.
"""

import asyncio
from abc import abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

import discord

from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.layout import Message
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rendering import Rendered
from bot.chat.kit.replies import Reply, Visibility
from bot.chat.kit.sent import SentMessage, has_the_bot, may_be_for_its_pictures
from bot.chat.kit.states import Event, State
from bot.chat.kit.updating import SelfUpdating, pause_before_retry
from bot.sessions.sight import loop_now

EDITS_BEFORE_A_NEW_POST = 3
"""After this many failures in a row, every other try is a new post.

discord.py waits out Discord's cap on editing old messages, so to the bot that cap looks like any passing failure.
"""


class Route(Enum):
    """A route is the means by which a message can be updated: an interaction's token, the bot's own, or neither."""

    TOKEN = auto()
    BOT = auto()
    NONE = auto()


class Drawing(NamedTuple):
    """A drawing is what a kept message should show now, and to whom."""

    message: Message
    audience: Audience
    shows: Any = None
    """This is a subclass's own record of what was drawn, which `note_shown` gets back once the message has landed."""


class KeptMessage(SelfUpdating):
    """A kept message is a message that the bot keeps current. A subclass says what it shows.

    One update is in flight at a time, so an old state never lands on top of a newer state. The changes that come
    meanwhile share the next update.
    """

    WHAT: ClassVar[str]
    """This completes "Could not update …" in the log."""

    def __init__(self, outbox: Outbox, guild: int, channel: discord.PartialMessageable | None) -> None:
        super().__init__(outbox.tasks)
        self.outbox = outbox
        self.guild = guild
        self.channel = channel
        """The channel is None for a private message."""
        self.sent: SentMessage | None = None
        """This is the message in Discord, or None until it has been sent."""
        self.retries_refusals = False
        """If this is False, a refused update is not tried again until someone interacts."""
        self._lock = asyncio.Lock()

    # Each kind of message decides these things for itself.

    @abstractmethod
    async def draw(self) -> Drawing | None:
        """Return what the message should show now, or None if there is nothing to show."""

    async def has_news(self) -> bool:
        """Tell whether an unasked update is worth a request."""
        return True

    def new_post(self, refusal: discord.HTTPException | None) -> dict[str, Any] | None:
        """Return the options for posting the message afresh, or None if it should not be posted.

        `refusal` is Discord's answer to an edit, if an edit has just been tried.
        """
        return None

    async def claim_a_move_to_the_bottom(self) -> bool:
        """Tell whether this unasked update should be a new post at the bottom of the channel, and not an edit."""
        return False

    async def note_shown(self, drawing: Drawing) -> None:
        """Take note that a drawing has landed."""

    async def note_moved(self, replaced: SentMessage | None) -> None:
        """Take note that `sent` is another message now, and delete the message that it replaced."""
        if replaced:
            self.delete_soon(replaced)

    async def note_stuck(self, refusal: Exception | None) -> None:
        """Take note that every way of updating has been refused, or with no `refusal` that there is no way."""

    # These methods say where the message is, and change that.

    @property
    def id(self) -> int:
        """Return the message's id in Discord, or 0 if it has not been sent."""
        return self.sent.id if self.sent else 0

    @property
    def route(self) -> Route:
        """Return the best means of updating the message just now."""
        if self.sent and self.sent.token:
            return Route.TOKEN
        if self.channel and has_the_bot(self.channel):
            return Route.BOT
        return Route.NONE

    async def move(self, sent: SentMessage) -> None:
        """Make `sent` the message that is kept current. It may be the same message with a fresher token."""
        replaced = self.sent
        self.sent = sent
        if not replaced or replaced.id != sent.id:
            await self.note_moved(replaced)

    def delete_soon(self, unwanted: SentMessage) -> None:
        self.outbox.delete_soon(self.guild, unwanted)

    # These methods update the message in answer to an interaction.

    @asynccontextmanager
    async def answering(self, reply: Reply) -> AsyncIterator[None]:
        """Wait for any update in flight, and hold back others while the block answers with this message."""
        if reply.origin.tapped and self._lock.locked():
            await reply.defer()
        try:
            async with self._lock:
                yield
        finally:
            self._plan_an_update()

    async def answer(self, reply: Reply, drawing: Drawing, visibility: Visibility) -> None:
        """Show a drawing as the answer to an interaction. The caller must be inside `answering`."""
        self.fall_behind()
        self._end_any_pause()
        self._apply(Event.BEGAN)
        try:
            sent = await reply.answer(drawing.message, visibility)
        except BaseException:
            self._apply(Event.CHANGED)
            raise
        if self.channel and sent.private:  # Discord made the answer a private copy, and the public message must stay.
            self._apply(Event.CHANGED)
            return
        await self.move(sent)
        self._record_landing()
        await self.note_shown(drawing)

    async def take_up(self, reply: Reply) -> None:
        """Acknowledge a tap, and use its token from now on, unless the tap was on an older message than this."""
        await reply.defer()
        tapped_id = reply.origin.tapped or 0
        if reply.acknowledged and tapped_id >= self.id:
            if self.route is Route.NONE:
                self._in_view_since = loop_now()
            await self.move(reply.tapped_message)
            self._end_any_pause()

    # These methods update the message unasked.

    async def update(self) -> None:
        """Try one unasked update now, if the message is behind."""
        has_a_token = self.sent and self.sent.token
        if self.channel and not has_a_token:
            await self.outbox.client.wait_until_ready()  # Until then, it is not known which servers the bot is in.
        if not await self._check_for_news():
            return
        if self.route is Route.BOT:
            await self.outbox.pacer.background_turn()
        async with self._lock:
            if self.state is State.BEHIND:
                await self._update_unasked()

    async def _check_for_news(self) -> bool:
        """Wait for any update in flight, and mark the message as current if it has nothing new to show.

        Return whether an update is still needed.
        """
        async with self._lock:
            if self.state is not State.BEHIND:
                return False
            self._apply(Event.BEGAN)
            has_news = True  # If the check fails, the message stays behind.
            try:
                has_news = await self.has_news()
            finally:
                self._apply(Event.CHANGED if has_news else Event.LANDED)
            return has_news

    async def _update_unasked(self) -> None:
        """Draw the message, send it by whichever route there is, and record how that went."""
        self._apply(Event.BEGAN)
        try:
            drawing = await self.draw()
            if drawing is None:
                self._apply(Event.LANDED)
            elif self.route is Route.NONE:
                self._record_being_stuck(Event.HAD_NO_ROUTE)
                await self.note_stuck(None)
            else:
                uploads = self.outbox.uploads
                await uploads.send(drawing.message, drawing.audience, self._edit_or_post, went_the_same_way=bool)
                self._record_landing()
                await self.note_shown(drawing)
                self.rest(self.gap_seconds)
        except failures.REQUEST_ERRORS as error:
            await self._handle_a_failed_update(error)
        except Exception:
            self._record_being_stuck(Event.WAS_REFUSED)
            raise

    async def _edit_or_post(self, view: Rendered) -> bool:
        """Show a view by an edit or a new post, and return whether the first way that was tried worked."""
        edits_seem_capped = self.misses >= EDITS_BEFORE_A_NEW_POST and self.misses % 2 == 1
        if edits_seem_capped or not self.sent or await self.claim_a_move_to_the_bottom():
            options = self._options_to_post(None)
            if options:
                await self._post_afresh(view, options)
                return True
        if not self.sent:
            return False
        try:
            return await self.sent.edit(view)
        except discord.HTTPException as error:
            options = self._options_to_post(error)
            if failures.is_temporary(error) or may_be_for_its_pictures(error, view) or not options:
                raise
            failures.report(f"edit {self.WHAT}", error, "It is posted afresh.", self.guild)
        await self._post_afresh(view, options)
        return False

    def _options_to_post(self, refusal: discord.HTTPException | None) -> dict[str, Any] | None:
        """Return the options for a new post, or None if the bot cannot post in the channel or should not."""
        if not self.channel or not has_the_bot(self.channel):
            return None
        if refusal is not None and refusal.code == failures.UNKNOWN_CHANNEL:
            return None
        return self.new_post(refusal)

    async def _post_afresh(self, view: Rendered, options: dict[str, Any]) -> None:
        """Post a view as a new message, which is kept current from now on."""
        assert self.channel, "A private message has no options to post with."
        posted = await self.channel.send(**view.as_post(), **options)
        await self.move(SentMessage(posted.id, self.channel))

    async def _handle_a_failed_update(self, error: Exception) -> None:
        """Record and report a failure, and plan another try unless the message is to wait for an interaction."""
        refused = not failures.is_temporary(error)
        pause = pause_before_retry(self.misses, refused=refused)
        self.misses += 1
        if refused:
            self._record_being_stuck(Event.WAS_REFUSED)
            await self.note_stuck(error)
        else:
            self._apply(Event.FAILED)
        will_retry = not refused or self.retries_refusals
        instead = "It is tried again later." if will_retry else "It is left until someone interacts."
        failures.report(f"update {self.WHAT}", error, instead, self.guild)
        if will_retry:
            self._update_in(max(pause, self.gap_seconds))
