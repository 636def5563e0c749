"""Keeping each cup's message current, with at most one unasked edit in five seconds."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat import audiences
from bot.chat.cup.messages.public import cup_message
from bot.chat.kit import failures, jobs
from bot.chat.kit.layout import Message
from bot.chat.kit.rendering import NOBODY, Rendered, only, render
from bot.chat.kit.replies import IN_PLACE, PUBLIC, Reply
from bot.chat.kit.sent import SentMessage, channel_at, in_time
from bot.chat.play.shared_message import CUP_EDIT_SECONDS
from bot.engine.cup.state import Cup
from bot.language.phrases import Language, Text
from bot.sessions.cups.cups import Cups
from bot.store.cups import postings
from bot.store.db.database import Database, Unsaved
from bot.store.location import Location
from bot.store.servers import servers
from bot.tasks import Tasks


@dataclass(slots=True)
class _CupMessage:
    here: Location
    cup: Cup
    sent: SentMessage | None
    shows: Rendered | None = None
    behind: bool = False
    followed: bool = False
    """Whether a task is updating it, or resting from that."""
    updating: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass
class PublicDisplay:
    client: discord.Client
    db: Database
    cups: Cups
    command_ids: Mapping[str, int]
    long_tasks: Tasks
    when_ended: Callable[[int], object]
    """Is given the server."""
    _messages: dict[int, _CupMessage] = field(default_factory=dict)

    def changed(self, here: Location, cup: Cup) -> None:
        self._message_of(here, cup).cup = cup
        self.refresh(here, cup)

    def refresh(self, here: Location, cup: Cup, *, even_if_unchanged: bool = False) -> None:
        """Only an edit finds out that the message has been deleted."""
        message = self._message_of(here, cup)
        message.behind, message.shows = True, None if even_if_unchanged else message.shows
        if not message.followed:
            message.followed = True
            self.long_tasks.start(self._follow(message))

    async def answer(self, reply: Reply, cup: Cup) -> None:
        """With the message itself: a new one for a command, and for a tap the one that was tapped."""
        message = self._message_of(reply.origin.here, cup)
        try:
            async with message.updating:
                drawn = self.draw(message.here, message.cup)
                sent = await in_time(reply.answer(drawn, IN_PLACE if reply.origin.tapped else PUBLIC))
                message.shows = await render(drawn, reply.origin.channel.language, self.command_ids)
                await self._move(message, sent)
        finally:
            self.refresh(message.here, message.cup)

    def draw(self, here: Location, cup: Cup, remark: Text = "") -> Message:
        return cup_message(cup, self.cups.finished(here, cup), role=self._role(here, cup), remark=remark)

    def _message_of(self, here: Location, cup: Cup) -> _CupMessage:
        if cup.id not in self._messages:
            posted = postings.of(self.db, cup.id).message
            sent = SentMessage(posted, channel_at(self.client, here)) if posted else None
            self._messages[cup.id] = _CupMessage(here, cup, sent)
        return self._messages[cup.id]

    async def _follow(self, message: _CupMessage) -> None:
        pause = CUP_EDIT_SECONDS
        if not (message.sent and message.sent.token):
            await self.client.wait_until_ready()
        while message.behind:
            async with message.updating:
                message.behind = False
                view = await render(self.draw(message.here, message.cup), self._language(message), self.command_ids)
                if view == message.shows:
                    continue
                updated = await jobs.attempt(partial(self._update, message, view), "update a cup's message")
            message.behind |= not updated
            await asyncio.sleep(pause := CUP_EDIT_SECONDS if updated else min(pause * 2, jobs.QUARTER_HOUR))
        message.followed = False
        if not message.cup.running:
            del self._messages[message.cup.id]
            await postings.note_end_shown(self.db, message.cup.id)
            self.when_ended(message.here.guild)

    async def _update(self, message: _CupMessage, view: Rendered) -> None:
        """A message that is gone is posted again while the cup runs. Only the first mentions anyone."""
        if message.sent:
            try:
                await in_time(message.sent.edit(view))
                message.shows = view
                return
            except discord.HTTPException as error:
                if error.code not in (failures.UNKNOWN_MESSAGE, failures.ANOTHER_AUTHORS):
                    raise
        if message.cup.running and self.client.get_guild(message.here.guild):
            channel, role = channel_at(self.client, message.here), self._role(message.here, message.cup)
            mentions = only([], [role]) if role and not message.sent else NOBODY
            nonce = f"{message.cup.code}.{message.sent.id % 10**5 if message.sent else ''}"
            posted = await channel.send(**view.as_post(), allowed_mentions=mentions, nonce=nonce)
            message.shows, message.sent = view, None
            await self._move(message, SentMessage(posted.id, channel))

    async def _move(self, message: _CupMessage, sent: SentMessage) -> None:
        """There are two if a crash came between posting one and noting that."""
        replaced, message.sent = message.sent, sent
        if not replaced or replaced.id != sent.id:
            with suppress(Unsaved):
                await postings.note_message(self.db, message.cup.id, sent.id)
            if replaced:
                await replaced.delete()

    def _role(self, here: Location, cup: Cup) -> int | None:
        weekly = servers.settings(self.db, here.guild).weekly_cup
        return weekly.role if weekly and cup.weekly_at else None

    def _language(self, message: _CupMessage) -> Language:
        return audiences.channel_in(self.db, message.here.guild).language
