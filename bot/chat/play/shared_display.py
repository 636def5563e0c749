"""Keeping each shared table's one message current, whatever Discord does."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.audience import Audience
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import Message, note, row
from bot.chat.kit.pacer import Pacer
from bot.chat.kit.replies import IN_PLACE, PUBLIC, Reply, Visibility
from bot.chat.kit.sent import SentMessage, in_time
from bot.chat.kit.uploads import Uploads
from bot.chat.play import nudges
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.messages.table.buttons import join_button
from bot.chat.play.messages.table.message import table_message
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_message import CUP_EDIT_SECONDS, SharedMessage
from bot.engine.refusal import Refused, WayOut
from bot.engine.table.commands import Abandon
from bot.engine.table.state import Stage
from bot.language.phrases import Text, phrase
from bot.league.news import ViewWithNews
from bot.preferences import Look
from bot.sessions.tables.commits import SetAside
from bot.sessions.tables.registry import Registry
from bot.sessions.tables.tables import Tables
from bot.store.db.database import Database, Unsaved
from bot.store.location import Location
from bot.store.rounds.snapshots import Messages, Snapshots
from bot.tasks import Tasks

log = logging.getLogger(__name__)

REQUESTS_A_SECOND = 25
"""For updates that no interaction's token covers. Half of Discord's global limit, which leaves room for the rest."""
LONGEST_RETRY_SECONDS = 60
REPEAT_SECONDS = 60
CROSSING_SECONDS = 3
"""A stale tap this soon after an update only crossed it. A later one shows that the message is not as it was left."""


@dataclass
class SharedDisplay:
    COUNTED = phrase("That counted. `/table show` shows the table.")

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
            message, (sent, nudge), stage = self._message_at(location), shown[location], self.registry.stage(location)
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
                self.tasks.start(self._update_if_behind(message))

    def stop(self) -> None:
        for message in self._messages.values():
            message.call_off_retry()
            if message.rest:
                message.rest.cancel()

    def put_up(self, location: Location) -> None:
        """A table that nobody's request has opened."""
        self._message_at(location)
        self.refresh(location)

    async def find_or_show(self, reply: Reply, location: Location) -> str | None:
        """The link to a table, for a tap elsewhere. If the bot could not post it, it is the tap's answer instead."""
        message = self._message_at(location)
        async with message.updating:
            if message.refused or not message.sent:
                message.refused = False
                await self._update(message, reply)
                return None
        self.refresh(location)  # Which posts it again, should it have been deleted.
        return message.link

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
                self._catch_up(message)

    def struggling(self, location: Location) -> bool:
        """Whether Discord is failing to show this table, in a way that should pass."""
        return location in self._messages and self._messages[location].failures > 0

    async def answer(self, reply: Reply, location: Location, visibility: Visibility, remark: Text = "") -> None:
        """At the bottom of the channel if `PUBLIC`. Otherwise the table changes where it is, even over a podium."""
        origin, message = reply.origin, self._message_at(location)
        message.behind, message.refused, message.may_attach = True, False, origin.channel.may_attach
        if visibility is IN_PLACE and self.registry.stage(location) is not Stage.OVER:
            message.podium = None
        if origin.tapped_in_private or not (origin.tapped or visibility is PUBLIC):
            self._catch_up(message)
            remark = phrase("[The table]({link}) has changed where it is. This copy is yours.", link=message.link)
            await self.private.show(reply, location, "" if origin.tapped else remark)
            return
        if origin.tapped and message.updating.locked():
            await reply.defer()
        async with message.updating:
            if origin.tapped and origin.tapped > message.id:  # Posted just before a crash.
                await self._move(message, SentMessage(origin.tapped, message.channel))
            if not origin.tapped or origin.tapped == message.id:
                await (self._update(message, reply) if message.behind or not origin.tapped else reply.defer())
                return
        self._catch_up(message)
        remark = phrase("That was an old copy of [the table]({link}). Your tap counted.", link=message.link)
        await self.private.show(reply, location, remark)
        await SentMessage(origin.tapped, message.channel).delete()

    async def refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        if reply.origin.tapped and (message := self._messages.get(location)):
            message.refused = False  # The tap may have been wrong because the message is behind.
            if refusal.way_out in (WayOut.LOOK_AGAIN, WayOut.NEW_GAME):
                message.behind |= self.clock() > message.updated_at + CROSSING_SECONDS
            self._catch_up(message)
        view = self.registry.view(location) if refusal.way_out is WayOut.JOIN else None
        if not (view and view.joinable):
            raise refusal
        await reply.answer(Message([*refusal_message(refusal).parts, row([join_button(view)])]))

    async def show(self, reply: Reply, location: Location) -> None:
        """Bring the table down, unless that has just been done."""
        version, message, now = self.registry.require_view(location).version, self._message_at(location), self.clock()
        if message.shown_on_request[0] == version and now < message.shown_on_request[1] + REPEAT_SECONDS:
            message.refused = False
            self.refresh(location)  # Which posts it again, should it have been deleted.
            remark = phrase("[The table]({link}) was shown just now. This copy is yours.", link=message.link)
            await self.private.show(reply, location, remark)
        else:
            await self.answer(reply, location, PUBLIC)
            message.shown_on_request = version, now

    def _message_at(self, location: Location) -> SharedMessage:
        if location not in self._messages:
            self._messages[location] = SharedMessage(location, self.client.get_partial_messageable(location.channel))
        return self._messages[location]

    def _catch_up(self, message: SharedMessage) -> None:
        if message.behind and not message.refused:
            self.tasks.start(self._update_if_behind(message, paced=not (message.sent and message.sent.token)))

    async def _update_if_behind(self, message: SharedMessage, *, paced: bool = False) -> None:
        """Thousands of timers can run out together. The wait is outside the lock, so that no tap shares it."""
        if paced:
            await self._pacer.turn()
        async with message.updating:
            wanted = message.behind and not (message.refused or message.rest)
            if wanted and self._messages.get(message.location) is message:
                await self._update(message)
                if message.location.cup:
                    message.rest = asyncio.get_running_loop().call_later(CUP_EDIT_SECONDS, self._end_rest, message)

    def _end_rest(self, message: SharedMessage) -> None:
        message.rest = None
        if not message.retry or message.retry.when() <= asyncio.get_running_loop().time():
            self._catch_up(message)

    async def _update(self, message: SharedMessage, reply: Reply | None = None) -> None:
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
                await self._update_unasked(message, view)
        except failures.REQUEST_ERRORS as error:
            await self._failed(message, error)
            return
        self.private.refresh(message.location)
        message.updated_at = self.clock()
        message.failures, message.podium = 0, view if view.stage is Stage.OVER else None
        if view.nudged or message.nudged or message.nudge:
            self.tasks.start(self._nudge(message))

    async def _update_as_answer(self, message: SharedMessage, reply: Reply, view: ViewWithNews) -> bool:
        origin, between_rounds = reply.origin, view.stage in (Stage.LOBBY, Stage.BETWEEN)
        stays = (
            message.sent
            and origin.tapped == message.id
            and not (between_rounds and message.sent.aged and origin.may_post)
        )
        table = table_message(view, origin.channel.look, self.emojis)
        try:
            await self._move(message, await in_time(reply.answer(table, IN_PLACE if stays else PUBLIC)))
        except failures.REQUEST_ERRORS as error:
            log.warning("An answer in channel %d failed: %s", message.channel.id, failures.brief(error))
            self.tasks.start(reply.defer() if origin.tapped else reply.add(note(self.COUNTED)))
            return False
        return True

    async def _update_unasked(self, message: SharedMessage, view: ViewWithNews) -> None:
        audience, landed_late = self._audience(message), partial(self.refresh, message.location)
        send = partial(message.edit_or_post, version=view.version, tasks=self.tasks, landed_late=landed_late)
        if posted := await self.uploads.send(table_message(view, audience.look, self.emojis), audience, send):
            await self._move(message, posted)

    async def _failed(self, message: SharedMessage, error: Exception) -> None:
        log.warning("The table in channel %d could not be updated: %s", message.channel.id, failures.brief(error))
        message.behind = True
        if failures.may_pass(error):
            pause = min(2**message.failures / 2, LONGEST_RETRY_SECONDS)
            message.failures = min(message.failures + 1, 10)
            message.retry = asyncio.get_running_loop().call_later(pause, self._catch_up, message)
            return
        message.refused, message.failures = True, 0
        if failures.code(error) in (failures.UNKNOWN_CHANNEL, failures.UNKNOWN_GUILD):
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
            with suppress(*failures.REQUEST_ERRORS):
                await self.uploads.send(last_word(audience.look), audience, sent.edit)

        if message.sent:
            self.tasks.start(edit(message.sent, self._audience(message)))
        message.sent = message.podium = None

    def _audience(self, message: SharedMessage) -> Audience:
        return audiences.channel_in(self.db, message.location.guild, may_attach=message.may_attach)

    async def _move(self, message: SharedMessage, sent: SentMessage) -> None:
        before, replaced, message.sent = message.ids, message.sent, sent
        await self._remember(message, before)
        if replaced and replaced.id != sent.id:
            self.tasks.start(replaced.delete())

    async def _remember(self, message: SharedMessage, before: Messages) -> None:
        if message.ids != before:
            with suppress(Unsaved):  # At worst, a restart posts the table afresh.
                await self.snapshots.save_messages(message.location, message.ids)
