"""Answering requests at a shared table or a final: with its one message, or else with a private copy."""

from dataclasses import dataclass

from bot.chat.kit import failures
from bot.chat.kit.kept import Route
from bot.chat.kit.layout import Message, note, row
from bot.chat.kit.origin import Origin
from bot.chat.kit.replies import IN_PLACE, PUBLIC, Reply, Visibility
from bot.chat.kit.sent import SentMessage
from bot.chat.kit.states import State
from bot.chat.play import placing
from bot.chat.play.final_message import FinalMessage
from bot.chat.play.messages.refusal import reason, refusal_message
from bot.chat.play.messages.table.buttons import join_button
from bot.chat.play.messages.table.final import stake_message
from bot.chat.play.placing import Place, Situation, Via
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_message import SharedMessage
from bot.chat.play.shared_messages import SharedMessages
from bot.engine.amounts import Counters
from bot.engine.refusal import Refused, WayOut
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.language.phrases import Text, phrase
from bot.sessions.sight import loop_now
from bot.sessions.tables.registry import Registry
from bot.store.location import Location, TableKind

COUNTED = phrase("That counted. `/table show` shows the table.")
REPEAT_SECONDS = 60
CROSSING_SECONDS = 3
"""A stale tap this soon after an update only crossed it. A later one shows that the message is not as it was left."""


@dataclass
class SharedDisplay:
    messages: SharedMessages
    registry: Registry
    private: PrivateDisplay

    async def answer(self, reply: Reply, location: Location, *, may_come_down: bool) -> Place:
        """Show a table that a request has changed, and return where the answer went."""
        origin = reply.origin
        message = self.messages.get_or_make(location)
        via = placing.via(origin, message.id)
        may_come_down = may_come_down and not self._is_a_final_in_mid_hand(location)
        where = placing.place(self._situation(origin, message, via, may_come_down))
        if via is Via.THE_MESSAGE and origin.tapped and origin.tapped > message.id:  # Posted just before a crash.
            await message.move(SentMessage(origin.tapped, message.channel))
        if message.podium and self.registry.has_game(location):
            message = self._after_the_podium(message, leave_it=may_come_down or where is Place.AT_THE_BOTTOM)
        message.may_attach = origin.channel.may_attach
        message.has_guests = origin.venue.has_guests
        message.fall_behind()
        if where is Place.IN_PLACE and isinstance(message, FinalMessage) and await message.is_to_come_down():
            await reply.defer()  # As the tap's answer, the new message would quote the old one, which is deleted.
            await message.update()
            message.prompt()
        elif where is Place.IN_PRIVATE:
            await self._answer_in_private(reply, message, via)
        else:
            if where is Place.IN_PRIVATE_AND_AT_THE_BOTTOM:
                await self.private.show(reply, location)
            await self._answer_in_public(reply, message, IN_PLACE if where is Place.IN_PLACE else PUBLIC)
        self.private.refresh(location)
        return where

    async def refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        """Answer a request that changed nothing, or raise its refusal."""
        message = self.messages.get(location)
        if reply.origin.tapped and message:
            was_stale = refusal.way_out in (WayOut.TAP_AGAIN, WayOut.NEW_GAME)
            if was_stale and loop_now() > message.shown_at + CROSSING_SECONDS:
                message.fall_behind()
            message.prompt()
            if message.misses and self.registry.has_game(location):  # Its buttons may be stuck as they are.
                await self.private.show(reply, location, reason(refusal))
                return
        view = self.registry.view(location) if refusal.way_out is WayOut.JOIN else None
        if not view:
            raise refusal
        await reply.answer(Message([*refusal_message(refusal).parts, row([join_button(view)])]))

    async def show(self, reply: Reply, location: Location) -> None:
        """Bring the table down, unless that has just been done."""
        version = self.registry.require_view(location).version
        message = self.messages.get_or_make(location)
        shown_version, shown_at = message.last_shown_on_request
        if self._is_a_final_in_mid_hand(location):
            await self.private.show(reply, location)
        elif shown_version == version and loop_now() < shown_at + REPEAT_SECONDS:
            message.fall_behind()
            message.prompt()  # Which posts it again, should it have been deleted.
            remark = phrase("[The table]({link}) was shown just now. This copy is yours.", link=message.link)
            await self.private.show(reply, location, remark)
        else:
            await self.answer(reply, location, may_come_down=True)
            message.last_shown_on_request = version, loop_now()

    async def find_or_show(self, reply: Reply, location: Location) -> str | None:
        """Return the link to a table, for a tap elsewhere. If the bot cannot post it, it is the tap's answer."""
        message = self.messages.get_or_make(location)
        message.refresh()
        if not message.is_resting:
            await message.update()  # Which posts it again, should it have been deleted.
        if message.sent and not message.is_stuck:
            return message.link
        await self._answer_in_public(reply, message, PUBLIC)
        return None

    async def confirm_a_stake(self, reply: Reply, final: Location, before: TableView, stake: Counters | None) -> None:
        """Tell a finalist what they have staked, given the table as it was before and any amount that they named."""
        message = self.messages.get(final)
        seat = before.seat(reply.origin.user)
        if isinstance(message, FinalMessage) and seat:
            await message.confirm_a_stake(reply, stake_message(before, seat.id, stake or seat.usual_stake))

    async def take_up_tap(self, reply: Reply, location: Location) -> None:
        """Bring a message that is out of reach back within it, by any tap on it, even one that will be refused."""
        origin = reply.origin
        message = self.messages.get_or_make(location)
        if message.route is Route.NONE and origin.tapped and not origin.tapped_in_private:
            await message.take_up(reply)
            message.has_guests = origin.venue.has_guests
            message.refresh()

    def _is_a_final_in_mid_hand(self, location: Location) -> bool:
        """Tell whether finalists have seconds in which to tap, and so the table must stay where it is."""
        return location.kind is TableKind.FINAL and self.registry.stage(location) is Stage.ROUND

    def _situation(self, origin: Origin, message: SharedMessage, via: Via, may_come_down: bool) -> Situation:
        between_rounds = self.registry.stage(message.location) in (Stage.LOBBY, Stage.BETWEEN)
        return Situation(
            via,
            origin.may_post,
            origin.venue.has_bot,
            may_come_down=may_come_down and (via is not Via.THE_MESSAGE or message.podium is not None),
            out_of_reach=message.needs_a_tap and not origin.venue.has_bot,
            due_to_move=between_rounds and message.sent is not None and message.sent.aged,
        )

    def _after_the_podium(self, message: SharedMessage, *, leave_it: bool) -> SharedMessage:
        """Return the message for a new game, which either follows the last one's podium or takes its place."""
        if not leave_it:
            message.podium = None
            return message
        self.messages.let_go(message)
        return self.messages.get_or_make(message.location)

    async def _answer_in_private(self, reply: Reply, message: SharedMessage, via: Via) -> None:
        message.prompt()
        remarks: dict[Via, Text] = {
            Via.COMMAND: phrase("[The table]({link}) has changed where it is. This copy is yours.", link=message.link),
            Via.OLD_COPY: phrase("That was an old copy of [the table]({link}). Your tap counted.", link=message.link),
        }
        await self.private.show(reply, message.location, remarks.get(via, ""))
        if via is Via.OLD_COPY:
            message.delete_soon(SentMessage(reply.origin.tapped or 0, message.channel))

    async def _answer_in_public(self, reply: Reply, message: SharedMessage, visibility: Visibility) -> None:
        try:
            async with message.answering(reply):
                shown_meanwhile = message.state is State.CURRENT or reply.origin.tapped != message.id
                drawing = None if visibility is IN_PLACE and shown_meanwhile else await message.draw()
                await (message.answer(reply, drawing, visibility) if drawing else reply.defer())
        except failures.REQUEST_ERRORS as error:
            failures.report("answer with a table", error, "Its message is changed another way.", message.guild)
            await self._make_up_for_the_answer(reply, message, visibility)

    async def _make_up_for_the_answer(self, reply: Reply, message: SharedMessage, visibility: Visibility) -> None:
        if not reply.origin.tapped:
            await reply.add(note(COUNTED))
            return
        await (message.take_up(reply) if visibility is IN_PLACE else reply.defer())
        await message.update()
        if message.is_stuck and reply.acknowledged:  # As when AutoMod refuses it.
            await self.private.show(reply, message.location)
