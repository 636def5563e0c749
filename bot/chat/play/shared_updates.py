"""Keeping each shared table's one message current, whatever Discord does."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import Message, note
from bot.chat.kit.pacer import Pacer
from bot.chat.kit.replies import IN_PLACE, PUBLIC, Reply
from bot.chat.kit.sent import SentMessage, channel_at, in_time
from bot.chat.kit.uploads import Uploads
from bot.chat.play import nudges
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.messages.table.message import table_message
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_message import CUP_EDIT_SECONDS, SharedMessage
from bot.engine.table.commands import Abandon, Renew
from bot.engine.table.state import Stage
from bot.language.phrases import phrase
from bot.league.news import ViewWithNews
from bot.preferences import Look
from bot.sessions.tables.commits import SetAside
from bot.sessions.tables.registry import Registry
from bot.sessions.tables.tables import Tables
from bot.store.db.database import Database, Unsaved
from bot.store.location import Location
from bot.store.rounds.snapshots import Messages, Snapshots
from bot.tasks import Tasks

REQUESTS_A_SECOND = 25
"""For updates that no interaction's token covers. Half of Discord's global limit, which leaves room for the rest."""
LONGEST_RETRY_SECONDS = 60
COUNTED = phrase("That counted. `/table show` shows the table.")


@dataclass
class SharedUpdates:
    client: discord.Client
    db: Database
    tables: Tables
    registry: Registry
    snapshots: Snapshots
    private: PrivateDisplay
    emojis: CardEmojis
    uploads: Uploads
    tasks: Tasks
    clock: Callable[[], float]
    _messages: dict[Location, SharedMessage] = field(default_factory=dict)
    _pacer: Pacer = field(default_factory=lambda: Pacer(REQUESTS_A_SECOND))

    def take_up(self, shown: Mapping[Location, Messages]) -> None:
        """Remember where stored shared tables are shown, rounds in play first."""
        shared = [location for location in shown if not location.owner]
        for location in sorted(shared, key=lambda location: self.registry.stage(location) is not Stage.ROUND):
            message, (sent, nudge), stage = self.message_at(location), shown[location], self.registry.stage(location)
            message.sent, message.nudge, message.behind = (
                SentMessage(sent, message.channel) if sent else None,
                nudge,
                True,
            )
            if stage is Stage.OVER:
                message.podium = self.registry.view(location)
            elif stage is None:
                self.give_notice(location)

    async def update_all(self) -> None:
        """One turn at a time, so that other updates need not queue behind them all."""
        for location in list(self._messages):
            if (message := self._messages.get(location)) and message.behind:
                await self._pacer.turn()
                self.tasks.start(self.update_if_behind(message))

    def stop(self) -> None:
        for message in self._messages.values():
            message.call_off_retry()
            if message.rest:
                message.rest.cancel()

    def put_up(self, location: Location) -> None:
        """A table that nobody's request has opened."""
        self.message_at(location)
        self.refresh(location)

    def give_notice(self, location: Location) -> None:
        """In the message of a table that has been set aside."""
        if message := self._messages.pop(location, None):
            message.call_off_retry()
            self._leave_last_word(message, lambda _: refusal_message(SetAside()))

    async def abandon(self, location: Location) -> None:
        """Settle and close a table whose channel is gone."""
        self._messages.pop(location, None)
        await self.tables.happen(location, Abandon())

    def refresh(self, location: Location) -> None:
        """Update in the background, though no sooner than a failed update is to be tried again."""
        if message := self._messages.get(location):
            message.behind = True
            message.refused &= bool(self.registry.stage(location))  # Once the table is gone, a last update clears up.
            if not message.retry:
                self.catch_up(message)

    def struggling(self, location: Location) -> bool:
        """Whether Discord is failing to show this table, in a way that should pass."""
        return location in self._messages and self._messages[location].failures > 0

    def in_view(self, location: Location) -> bool:
        """Whether the players would see a change that they did not ask for."""
        if location.owner or not (message := self._messages.get(location)):
            return True
        return not (message.refused if location.cup else message.needs_a_tap)

    def known(self, location: Location) -> SharedMessage | None:
        return self._messages.get(location)

    def message_at(self, location: Location) -> SharedMessage:
        if location not in self._messages:
            self._messages[location] = SharedMessage(location, channel_at(self.client, location))
        return self._messages[location]

    def catch_up(self, message: SharedMessage) -> None:
        if message.behind and not (message.refused or message.needs_a_tap):
            self.tasks.start(self.update_if_behind(message, paced=not (message.sent and message.sent.token)))

    async def update_if_behind(self, message: SharedMessage, *, paced: bool = False) -> None:
        """Thousands of timers can run out together. The wait is outside the lock, so that no tap shares it."""
        if paced:
            await self._pacer.turn()
        async with message.updating:
            wanted = message.behind and not (message.refused or message.rest)
            if wanted and self._messages.get(message.location) is message:
                await self.update(message)
                if message.location.cup:
                    message.rest = asyncio.get_running_loop().call_later(CUP_EDIT_SECONDS, self._end_rest, message)

    def _end_rest(self, message: SharedMessage) -> None:
        message.rest = None
        if not message.retry or message.retry.when() <= asyncio.get_running_loop().time():
            self.catch_up(message)

    async def update(self, message: SharedMessage, reply: Reply | None = None) -> None:
        """Show the newest state. The caller holds the message's lock."""
        message.behind, view = False, self.registry.view(message.location)
        message.call_off_retry()
        if message.podium and (view is None or view.version.table != message.podium.version.table):
            self._leave_last_word(message, partial(table_message, message.podium, emojis=self.emojis, buttons=False))
        if view is None:
            self._messages.pop(message.location, None)
            return
        try:
            if not (reply and await self._update_as_answer(message, reply, view)):
                if message.needs_a_tap:
                    message.behind = True
                    return
                await self._update_unasked(message, view)
        except failures.REQUEST_ERRORS as error:
            await self._failed(message, error)
            return
        self.private.refresh(message.location)
        message.updated_at = self.clock()
        message.failures, message.podium = 0, view if view.stage is Stage.OVER else None
        if message.channel.guild and (view.nudged or message.nudged or message.nudge):
            self.tasks.start(self._nudge(message))

    async def _update_as_answer(self, message: SharedMessage, reply: Reply, view: ViewWithNews) -> bool:
        origin, between_rounds = reply.origin, view.stage in (Stage.LOBBY, Stage.BETWEEN)
        stays = (
            message.sent
            and origin.tapped == message.id
            and not (between_rounds and message.sent.aged and origin.may_post)
        )
        table = table_message(view, origin.channel.look, self.emojis, guests=message.has_guests)
        try:
            sent = await in_time(reply.answer(table, IN_PLACE if stays else PUBLIC))
        except failures.REQUEST_ERRORS as error:
            failures.report("answer with a table", error, "Its message is changed another way.", origin.guild)
            self.tasks.start(reply.defer() if origin.tapped else reply.add(note(COUNTED)))
            return False
        if not sent.private:  # Otherwise it is only a copy, and the one that the others see must stay.
            await self.move(message, sent)
        return not sent.private

    async def _update_unasked(self, message: SharedMessage, view: ViewWithNews) -> None:
        audience, landed_late = self._audience(message), partial(self.refresh, message.location)
        send = partial(message.edit_or_post, version=view.version, tasks=self.tasks, landed_late=landed_late)
        table = table_message(view, audience.look, self.emojis, guests=message.has_guests)
        if posted := await self.uploads.send(table, audience, send):
            await self.move(message, posted)

    async def _failed(self, message: SharedMessage, error: Exception) -> None:
        instead = "It is tried again later." if failures.may_pass(error) else "It waits for a tap."
        failures.report("update a table", error, instead, message.location.guild)
        message.behind = True
        if failures.may_pass(error):
            pause = min(2**message.failures / 2, LONGEST_RETRY_SECONDS)
            message.failures = min(message.failures + 1, 10)
            message.retry = asyncio.get_running_loop().call_later(pause, self.catch_up, message)
            return
        message.refused, message.failures = True, 0
        if message.channel.guild and failures.code(error) in (failures.UNKNOWN_CHANNEL, failures.UNKNOWN_GUILD):
            await self.abandon(message.location)

    async def _nudge(self, message: SharedMessage) -> None:
        """Without the message's lock, so that a slow nudge never holds up the table."""
        async with message.nudging:
            await self._pacer.turn()
            before = message.ids
            await nudges.follow(message, self.registry.view(message.location), self._audience(message).language)
            await self._remember(message, before)

    def _leave_last_word(self, message: SharedMessage, last_word: Callable[[Look], Message]) -> None:
        """What was sent stays in the channel, and is the table's message no longer."""

        async def edit(sent: SentMessage, audience: Audience) -> None:
            if not sent.token:
                await self.client.wait_until_ready()
            with failures.reported("close a table's message", "It is left as it was."):
                await self.uploads.send(last_word(audience.look), audience, sent.edit)

        if message.sent:
            self.tasks.start(edit(message.sent, self._audience(message)))
        message.sent = message.podium = None

    def _audience(self, message: SharedMessage) -> Audience:
        return audiences.channel_in(self.db, message.location.guild, may_attach=message.may_attach)

    async def move(self, message: SharedMessage, sent: SentMessage) -> None:
        back_in_reach = message.sent and message.needs_a_tap
        before, replaced, message.sent = message.ids, message.sent, sent
        await self._remember(message, before)
        if back_in_reach:
            await self.tables.happen(message.location, Renew())
        if replaced and replaced.id != sent.id:
            self.tasks.start(replaced.delete())

    async def _remember(self, message: SharedMessage, before: Messages) -> None:
        if message.ids != before:
            with suppress(Unsaved):  # At worst, a restart posts the table afresh.
                await self.snapshots.save_messages(message.location, message.ids)
