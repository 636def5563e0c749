"""This module keeps the public message of a cup's final in view while people chat in the channel."""

import asyncio

import discord

from bot.chat.kit import failures, jobs
from bot.chat.kit.layout import Message
from bot.chat.kit.replies import Reply
from bot.chat.kit.sent import SentMessage
from bot.chat.play.shared_message import SharedMessage, TableParts
from bot.engine.table.state import Stage
from bot.store.location import Location

CUP_EDIT_SECONDS = 5
"""This is the least time between a cup's unasked edits of one message."""
_HISTORY_SECONDS = 0.8
"""A deal or a result is held up this long at most, to find out whether the table is buried."""
_LATEST_MESSAGES = 5

_Step = tuple[int, Stage]
"""A step is a hand's number and the table's stage. It changes at each deal and each result, and never in mid-hand."""


class FinalMessage(SharedMessage):
    """A final's message moves below what others have written, but only at a deal or a result."""

    def __init__(self, parts: TableParts, location: Location) -> None:
        super().__init__(parts, location)
        self.gap_seconds = CUP_EDIT_SECONDS
        self.retries_refusals = True
        self._step_seen = self._step()
        self._is_being_reposted = False
        self._stake_notes: dict[int, SentMessage] = {}
        """This holds the private note that confirmed each finalist's latest stake."""

    async def decide_whether_to_repost(self) -> bool:
        """Decide, once for each deal and each result, whether to post the table afresh below what others have written.

        A final that is over stays where it is, since its podium is posted at the bottom.
        """
        step = self._step()
        if step != self._step_seen:
            self._step_seen = step
            _, stage = step
            self._is_being_reposted = stage is not Stage.OVER and await self._is_buried()
        return self._is_being_reposted

    async def claim_a_move_to_the_bottom(self) -> bool:
        """Return whether this update is to be a new post at the bottom, and use up that decision.

        If the post then fails, the table is edited where it is.
        """
        will_repost = await self.decide_whether_to_repost()
        self._is_being_reposted = False
        return will_repost

    async def confirm_a_stake(self, reply: Reply, confirmation: Message) -> None:
        """Tell a finalist their stake in private, and delete the last such note, so that they do not pile up."""
        earlier = self._stake_notes.pop(reply.origin.user, None)
        sent = await reply.add(confirmation)
        if sent:
            self._stake_notes[reply.origin.user] = sent
        if earlier:
            await jobs.attempt(earlier.delete, "delete the note of a stake", self.guild)

    def _step(self) -> _Step:
        entry = self._parts.tables.registry.by_key.get(self.location.key)
        return (entry.table.rounds, entry.table.stage) if entry else (0, Stage.BETWEEN)

    async def _is_buried(self) -> bool:
        """Tell whether anyone has written since the table was posted. Without Read Message History, nobody has."""
        with failures.reported("read a final's channel", "Its table stays where it is.", self.guild):
            async with asyncio.timeout(_HISTORY_SECONDS):
                latest = [message async for message in self.channel.history(limit=_LATEST_MESSAGES)]
            return any(message.id > self.id and self._is_by_someone(message) for message in latest)
        return False

    def _is_by_someone(self, message: discord.Message) -> bool:
        """Tell whether someone else wrote a message, or it answers a command. The call to the finalists is neither."""
        return message.author != self.outbox.client.user or message.interaction_metadata is not None
