"""A message that is kept current, whatever Discord does: a table's, a cup's or a standing board."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

import discord

from bot.chat.kit import failures, states
from bot.chat.kit.audience import Audience
from bot.chat.kit.deliveries import LONGEST_PAUSE_AFTER_A_REFUSAL_SECONDS, LONGEST_PAUSE_SECONDS
from bot.chat.kit.layout import Message
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rendering import Rendered
from bot.chat.kit.replies import Reply, Visibility
from bot.chat.kit.sent import SentMessage, has_the_bot, may_be_for_its_pictures
from bot.chat.kit.states import Event, State
from bot.sessions.sight import ALWAYS, loop_now

LATE_SECONDS = 3
"""An update that takes longer than this has kept its people waiting."""
EDITS_BEFORE_A_NEW_POST = 3
"""discord.py waits out the cap on editing old messages, so from here that cap looks like any passing failure."""
_FIRST_PAUSE_SECONDS = 0.5
_FIRST_PAUSE_AFTER_A_REFUSAL_SECONDS = 10


class Route(Enum):
    TOKEN = auto()
    BOT = auto()
    NONE = auto()


class Drawing(NamedTuple):
    message: Message
    audience: Audience
    shows: Any = None
    """This is handed back to `note_shown` once the message has landed."""


class KeptMessage(ABC):
    """One update is in flight at a time, so an old state never lands on a new one. Changes meanwhile share the next."""

    WHAT: ClassVar[str]
    """This completes "Could not update …" in the log."""

    def __init__(self, outbox: Outbox, guild: int, channel: discord.PartialMessageable | None) -> None:
        """A private message has no `channel`."""
        self.outbox = outbox
        self.guild = guild
        self.channel = channel
        self.sent: SentMessage | None = None
        self.state = State.CURRENT
        self.gap_seconds = 0.0
        """No two unasked updates are closer than this."""
        self.retries_refusals = False
        """If not, a refused update waits for someone to interact."""
        self.misses = 0
        """So many unasked updates in a row have failed."""
        self._lock = asyncio.Lock()
        self._next_update: asyncio.TimerHandle | asyncio.Task[None] | None = None
        self._rested_at = ALWAYS
        self._behind_since = ALWAYS
        self._in_view_since = ALWAYS

    # What a kind of message decides

    @abstractmethod
    async def draw(self) -> Drawing | None:
        """Draw the latest, or return None if there is nothing to show."""

    async def has_news(self) -> bool:
        """Tell whether an unasked update is worth a request."""
        return True

    def new_post(self, refusal: discord.HTTPException | None) -> dict[str, Any] | None:
        """Return the options for posting afresh when there is no message to edit, or None if it is not to be."""
        return None

    async def wants_the_bottom(self) -> bool:
        """Tell whether this unasked update should be a new post at the bottom of the channel, and not an edit."""
        return False

    async def note_shown(self, drawing: Drawing) -> None:  # noqa: B027
        """Take note that a drawing has landed."""

    async def note_moved(self, replaced: SentMessage | None) -> None:
        """Take note that `sent` is another message now, and clear the old one away."""
        if replaced:
            self.delete_soon(replaced)

    async def note_stuck(self, refusal: Exception | None) -> None:  # noqa: B027
        """Take note that every way of updating has been refused, or with no `refusal` that there is no way."""

    # How it stands

    @property
    def id(self) -> int:
        return self.sent.id if self.sent else 0

    @property
    def route(self) -> Route:
        if self.sent and self.sent.token:
            return Route.TOKEN
        return Route.BOT if self.channel and has_the_bot(self.channel) else Route.NONE

    @property
    def is_stuck(self) -> bool:
        return self.state in (State.REFUSED, State.OUT_OF_REACH)

    @property
    def is_resting(self) -> bool:
        return loop_now() < self._rested_at

    @property
    def in_view_since(self) -> float | None:
        """Return since when every change has been shown in good time, or None if one is overdue now."""
        if self.state is not State.CURRENT and (self.misses or self.is_stuck or self._is_late()):
            return None
        return self._in_view_since

    @property
    def was_lately_out_of_view(self) -> bool:
        """Tell whether the last update was late, or followed a failure."""
        return self._in_view_since > self._behind_since

    # Updating

    def refresh(self) -> None:
        """Update in the background, though no sooner than a failed update is to be tried again."""
        self.fall_behind()
        self._plan_an_update()

    def fall_behind(self) -> None:
        """Note a change, which the caller will have shown."""
        if self.state is State.CURRENT:
            self._behind_since = loop_now()
        self._apply(Event.CHANGED)

    def prompt(self) -> None:
        """Update in the background if it is behind, even if the last try failed."""
        self._end_any_pause()
        self._plan_an_update()

    async def update(self) -> None:
        """Make one unasked try now, if it is behind."""
        if not (self.sent and self.sent.token) and self.channel:
            await self.outbox.client.wait_until_ready()  # Until then, it is not known which servers the bot is in.
        if not await self._is_still_behind():
            return
        if self.route is Route.BOT:
            await self.outbox.pacer.background_turn()
        async with self._lock:
            if self.state is State.BEHIND:
                await self._update_unasked()

    @asynccontextmanager
    async def answering(self, reply: Reply) -> AsyncIterator[None]:
        """Wait for any update in flight, so as to answer with this message."""
        if reply.origin.tapped and self._lock.locked():
            await reply.defer()
        try:
            async with self._lock:
                yield
        finally:
            self._plan_an_update()

    async def answer(self, reply: Reply, drawing: Drawing, visibility: Visibility) -> None:
        """Show a drawing as the answer to an interaction. The caller has the `turn`."""
        self.fall_behind()
        self._end_any_pause()
        self._apply(Event.BEGAN)
        try:
            sent = await reply.answer(drawing.message, visibility)
        except BaseException:
            self._apply(Event.CHANGED)
            raise
        if self.channel and sent.private:  # Discord made it a private copy, and the public message must stay.
            self._apply(Event.CHANGED)
            return
        await self.move(sent)
        await self._land(drawing)

    async def take_up(self, reply: Reply) -> None:
        """Acknowledge a tap on this message, and use its token from now on."""
        await reply.defer()
        if reply.acknowledged and (reply.origin.tapped or 0) >= self.id:
            if self.route is Route.NONE:
                self._in_view_since = loop_now()
            await self.move(reply.tapped_message)
            self._end_any_pause()

    async def move(self, sent: SentMessage) -> None:
        replaced = self.sent
        self.sent = sent
        if not replaced or replaced.id != sent.id:
            await self.note_moved(replaced)

    def rest(self, seconds: float) -> None:
        """Make no unasked update for so long."""
        if seconds > 0:
            self._rested_at = loop_now() + seconds
            self._update_in(seconds)

    def delete_soon(self, unwanted: SentMessage) -> None:
        self.outbox.delete_soon(self.guild, unwanted)

    def _apply(self, event: Event) -> None:
        self.state = states.after(self.state, event)

    def _is_late(self) -> bool:
        return loop_now() > max(self._behind_since, self._rested_at) + LATE_SECONDS

    def _end_any_pause(self) -> None:
        if self.state in (State.RETRYING, State.REFUSED, State.OUT_OF_REACH):
            self._apply(Event.PROMPTED)
            if isinstance(self._next_update, asyncio.TimerHandle):
                self._next_update.cancel()
                self._next_update = None

    def _plan_an_update(self) -> None:
        if self.state is State.BEHIND and not self._next_update:
            self._update_in(0)

    def _update_in(self, seconds: float) -> None:
        if isinstance(self._next_update, asyncio.TimerHandle):
            self._next_update.cancel()
        if seconds > 0:
            self._next_update = asyncio.get_running_loop().call_later(seconds, self._update_in, 0)
        else:
            self._apply(Event.PROMPTED)
            self._next_update = self.outbox.tasks.start(self._update_as_planned())

    async def _update_as_planned(self) -> None:
        try:
            await self.update()
        finally:
            if self._next_update is asyncio.current_task():
                self._next_update = None
        self._plan_an_update()

    async def _is_still_behind(self) -> bool:
        """Wait for any update in flight, and then find out whether there is anything new to show."""
        async with self._lock:
            if self.state is not State.BEHIND:
                return False
            self._apply(Event.BEGAN)
            has_news = True
            try:
                has_news = await self.has_news()
            finally:
                self._apply(Event.CHANGED if has_news else Event.LANDED)
            return has_news

    async def _update_unasked(self) -> None:
        self._apply(Event.BEGAN)
        try:
            drawing = await self.draw()
            if drawing is None:
                self._apply(Event.LANDED)
            elif self.route is Route.NONE:
                self._give_up(Event.HAD_NO_ROUTE)
                await self.note_stuck(None)
            else:
                uploads = self.outbox.uploads
                await uploads.send(drawing.message, drawing.audience, self._edit_or_post, went_the_same_way=bool)
                await self._land(drawing)
                self.rest(self.gap_seconds)
        except failures.REQUEST_ERRORS as error:
            await self._note_failure(error)
        except Exception:
            self._give_up(Event.WAS_REFUSED)
            raise

    async def _edit_or_post(self, view: Rendered) -> bool:
        """Show a view by whichever way works, and return whether that was the first that was tried."""
        edits_seem_capped = self.misses >= EDITS_BEFORE_A_NEW_POST and self.misses % 2 == 1
        should_post = edits_seem_capped or not self.sent or await self.wants_the_bottom()
        options = self._options_to_post(None) if should_post else None
        will_edit = not options
        if self.sent and will_edit:
            try:
                return await self.sent.edit(view)
            except discord.HTTPException as error:
                options = self._options_to_post(error)
                if failures.may_pass(error) or may_be_for_its_pictures(error, view) or not options:
                    raise
                failures.report(f"edit {self.WHAT}", error, "It is posted afresh.", self.guild)
        if self.channel and options:
            posted = await self.channel.send(**view.as_post(), **options)
            await self.move(SentMessage(posted.id, self.channel))
        return not will_edit

    def _options_to_post(self, refusal: discord.HTTPException | None) -> dict[str, Any] | None:
        channel_is_gone = refusal is not None and refusal.code == failures.UNKNOWN_CHANNEL
        return self.new_post(refusal) if self.channel and has_the_bot(self.channel) and not channel_is_gone else None

    async def _land(self, drawing: Drawing) -> None:
        if self.misses or self._is_late():
            self._in_view_since = loop_now()
        self.misses = 0
        self._apply(Event.LANDED)
        if self.state is State.BEHIND:  # It changed again meanwhile.
            self._behind_since = loop_now()
        await self.note_shown(drawing)

    def _give_up(self, event: Event) -> None:
        self._in_view_since = loop_now()
        self._apply(event)

    async def _note_failure(self, error: Exception) -> None:
        doubling = 2 ** min(self.misses, 10)
        self.misses += 1
        if failures.may_pass(error):
            self._apply(Event.FAILED)
            pause = min(_FIRST_PAUSE_SECONDS * doubling, LONGEST_PAUSE_SECONDS)
        else:
            self._give_up(Event.WAS_REFUSED)
            await self.note_stuck(error)
            pause = min(_FIRST_PAUSE_AFTER_A_REFUSAL_SECONDS * doubling, LONGEST_PAUSE_AFTER_A_REFUSAL_SECONDS)
        will_retry = failures.may_pass(error) or self.retries_refusals
        instead = "It is tried again later." if will_retry else "It is left until someone interacts."
        failures.report(f"update {self.WHAT}", error, instead, self.guild)
        if will_retry:
            self._update_in(max(pause, self.gap_seconds))
