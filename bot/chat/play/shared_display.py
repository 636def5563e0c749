"""Answering requests at a shared table: with its one message, or else with a private copy."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.kit.layout import Message, row
from bot.chat.kit.origin import Origin
from bot.chat.kit.replies import IN_PLACE, PUBLIC, Reply, Visibility
from bot.chat.kit.sent import SentMessage
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.messages.table.buttons import join_button
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_message import SharedMessage
from bot.chat.play.shared_updates import COUNTED, SharedUpdates
from bot.engine.refusal import Refused, WayOut
from bot.engine.table.commands import Renew
from bot.engine.table.state import Stage
from bot.language.phrases import Text, phrase
from bot.sessions.tables.registry import Registry
from bot.store.location import Location

REPEAT_SECONDS = 60
CROSSING_SECONDS = 3
"""A stale tap this soon after an update only crossed it. A later one shows that the message is not as it was left."""


@dataclass
class SharedDisplay:
    COUNTED = COUNTED

    updates: SharedUpdates
    registry: Registry
    private: PrivateDisplay
    clock: Callable[[], float]

    async def find_or_show(self, reply: Reply, location: Location) -> str | None:
        """The link to a table, for a tap elsewhere. If the bot could not post it, it is the tap's answer instead."""
        message = self.updates.message_at(location)
        message.behind = True
        await self.updates.update_if_behind(message)  # Which posts it again, should it have been deleted.
        async with message.updating:
            if message.sent and not message.refused:
                return message.link
            message.refused = False
            await self.updates.update(message, reply)
        await self.updates.tables.happen(location, Renew())
        return None

    async def take_up_tap(self, reply: Reply, location: Location) -> None:
        """Any tap, even one that is refused, brings a message back within reach and its table's waits start afresh."""
        origin, message = reply.origin, self.updates.message_at(location)
        if message.needs_a_tap and origin.tapped and not origin.tapped_in_private:
            await reply.defer()
            if reply.acknowledged and origin.tapped >= message.id:
                await self.updates.move(message, reply.tapped_message)
                message.refused, message.has_guests = False, origin.venue.has_guests
                self.updates.refresh(location)

    async def answer(self, reply: Reply, location: Location, visibility: Visibility, remark: Text = "") -> None:
        """At the bottom of the channel if `PUBLIC`. Otherwise the table changes where it is, even over a podium."""
        origin, message = reply.origin, self.updates.message_at(location)
        message.behind, message.refused, message.may_attach = True, False, origin.channel.may_attach
        message.has_guests = origin.venue.has_guests
        if message.needs_a_tap and origin.may_post and not origin.tapped:
            visibility = PUBLIC
        if visibility is IN_PLACE and self.registry.stage(location) is not Stage.OVER:
            message.podium = None
        if self._must_post_afresh(origin, message):
            if origin.tapped_in_private:
                await self.private.show(reply, location)
            async with message.updating:
                await self.updates.update(message, reply)
            return
        if origin.tapped_in_private or not (origin.tapped or visibility is PUBLIC):
            self.updates.catch_up(message)
            remark = phrase("[The table]({link}) has changed where it is. This copy is yours.", link=message.link)
            await self.private.show(reply, location, "" if origin.tapped else remark)
            return
        if origin.tapped and message.updating.locked():
            await reply.defer()
        async with message.updating:
            if origin.tapped and origin.tapped > message.id:  # Posted just before a crash.
                await self.updates.move(message, SentMessage(origin.tapped, message.channel))
            if not origin.tapped or origin.tapped == message.id:
                await (self.updates.update(message, reply) if message.behind or not origin.tapped else reply.defer())
                if origin.tapped and message.needs_a_tap and message.behind:  # As when AutoMod refuses it.
                    await self.private.show(reply, location)
                return
        self.updates.catch_up(message)
        remark = phrase("That was an old copy of [the table]({link}). Your tap counted.", link=message.link)
        await self.private.show(reply, location, remark)
        await SentMessage(origin.tapped, message.channel).delete()

    def _must_post_afresh(self, origin: Origin, message: SharedMessage) -> bool:
        """After a tap on some other message, where only that tap's token can show the others the table."""
        if origin.venue.has_bot or not (origin.tapped and origin.may_post):
            return False
        return message.needs_a_tap if origin.tapped_in_private else origin.tapped < message.id

    async def refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        if reply.origin.tapped and (message := self.updates.known(location)):
            message.refused = False  # The tap may have been wrong because the message is behind.
            if refusal.way_out in (WayOut.LOOK_AGAIN, WayOut.NEW_GAME):
                message.behind |= self.clock() > message.updated_at + CROSSING_SECONDS
            self.updates.catch_up(message)
        view = self.registry.view(location) if refusal.way_out is WayOut.JOIN else None
        if not view:
            raise refusal
        await reply.answer(Message([*refusal_message(refusal).parts, row([join_button(view)])]))

    async def show(self, reply: Reply, location: Location) -> None:
        """Bring the table down, unless that has just been done."""
        version, message, now = (
            self.registry.require_view(location).version,
            self.updates.message_at(location),
            self.clock(),
        )
        if message.shown_on_request[0] == version and now < message.shown_on_request[1] + REPEAT_SECONDS:
            message.refused = False
            self.updates.refresh(location)  # Which posts it again, should it have been deleted.
            remark = phrase("[The table]({link}) was shown just now. This copy is yours.", link=message.link)
            await self.private.show(reply, location, remark)
        else:
            await self.answer(reply, location, PUBLIC)
            message.shown_on_request = version, now
