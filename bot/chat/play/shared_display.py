"""This module answers requests at a shared table or a final, with its one public message or with a private copy."""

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
"""Someone who asks to see an unchanged table this soon after it was last shown on request gets a private copy."""
CROSSING_SECONDS = 3
"""A stale tap this soon after an update merely crossed it. A later stale tap means that the message is out of date."""


@dataclass
class SharedDisplay:
    messages: SharedMessages
    registry: Registry
    private: PrivateDisplay

    async def answer(self, reply: Reply, location: Location, *, may_repost: bool) -> Place:
        """Answer a request with the table that it changed, and return where the answer went.

        `may_repost` allows the table to be posted afresh at the bottom of the channel. Wherever the answer goes,
        the public message and everyone's private copies are brought up to date too.
        """
        origin = reply.origin
        message = self.messages.get_or_make(location)
        if self._is_a_final_in_mid_hand(location):
            may_repost = False

        via = placing.via(origin, message.id)
        place = placing.place(self._situation(origin, message, via, may_repost))

        if via is Via.THE_MESSAGE:
            await self._adopt_if_newer(message, origin.tapped)
        if message.podium and self.registry.has_game(location):
            keep_the_podium = may_repost or place is Place.AT_THE_BOTTOM
            message = self._move_on_from_the_podium(message, keep_the_podium=keep_the_podium)
        message.may_attach = origin.channel.may_attach
        message.has_guests = origin.venue.has_guests
        message.fall_behind()

        await self._send(reply, message, via, place)
        self.private.refresh(location)
        return place

    async def refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        """Answer a refused request with a private copy or a `Join` button if either helps, or else raise the refusal.

        A refused tap also prompts the public message to update, in case the tap was made on old buttons.
        """
        message = self.messages.get(location)
        if reply.origin.tapped and message:
            was_stale = refusal.way_out in (WayOut.TAP_AGAIN, WayOut.NEW_GAME)
            if was_stale and loop_now() > message.shown_at + CROSSING_SECONDS:
                message.fall_behind()
            message.prompt()
            if message.misses and self.registry.has_game(location):
                # Updates of the public message are failing, so only a private copy is sure to have working buttons.
                await self.private.show(reply, location, reason(refusal))
                return
        view = self.registry.view(location) if refusal.way_out is WayOut.JOIN else None
        if not view:
            raise refusal
        await reply.answer(Message([*refusal_message(refusal).parts, row([join_button(view)])]))

    async def show(self, reply: Reply, location: Location) -> None:
        """Post a table afresh at the bottom of its channel, for someone who has asked to see it.

        They get a private copy instead if a final is in mid-hand, or if the table has only just been shown unchanged.
        """
        version = self.registry.require_view(location).version
        message = self.messages.get_or_make(location)
        shown_version, shown_at = message.last_shown_on_request
        if self._is_a_final_in_mid_hand(location):
            await self.private.show(reply, location)
        elif shown_version == version and loop_now() < shown_at + REPEAT_SECONDS:
            message.fall_behind()
            message.prompt()  # This posts the table again if its message has been deleted.
            remark = phrase("[The table]({link}) was shown just now. This copy is yours.", link=message.link)
            await self.private.show(reply, location, remark)
        else:
            await self.answer(reply, location, may_repost=True)
            message.last_shown_on_request = version, loop_now()

    async def find_or_show(self, reply: Reply, location: Location) -> str | None:
        """Return the link to a table's public message, for someone who tapped another message.

        If the bot cannot post or edit that message by itself, post the table as the tap's answer and return None.
        """
        message = self.messages.get_or_make(location)
        message.refresh()
        if not message.is_resting:
            await message.update()  # This posts the table again if its message has been deleted.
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
        """Use a tap's token to regain a public message that the bot cannot edit, even if the tap will be refused."""
        origin = reply.origin
        message = self.messages.get_or_make(location)
        if message.route is Route.NONE and origin.tapped and not origin.tapped_in_private:
            await message.take_up(reply)
            message.has_guests = origin.venue.has_guests
            message.refresh()

    def _is_a_final_in_mid_hand(self, location: Location) -> bool:
        """Tell whether finalists have seconds in which to tap, and so the table must stay where it is."""
        return location.kind is TableKind.FINAL and self.registry.stage(location) is Stage.ROUND

    def _situation(self, origin: Origin, message: SharedMessage, via: Via, may_repost: bool) -> Situation:
        """Gather the facts that decide where an answer goes."""
        # A tap on the table's own message changes it in place, unless it shows a podium that is worth keeping.
        tapped_a_live_table = via is Via.THE_MESSAGE and message.podium is None
        between_rounds = self.registry.stage(message.location) in (Stage.LOBBY, Stage.BETWEEN)
        is_aged = message.sent is not None and message.sent.aged
        return Situation(
            via=via,
            may_post=origin.may_post,
            has_bot=origin.venue.has_bot,
            may_repost=may_repost and not tapped_a_live_table,
            out_of_reach=message.needs_a_tap and not origin.venue.has_bot,
            due_to_move=between_rounds and is_aged,
        )

    async def _adopt_if_newer(self, message: SharedMessage, tapped: int | None) -> None:
        """Make the tapped message the table's, if it is newer than the message on record.

        That happens when the bot crashed between posting a message and saving its id.
        """
        if tapped and tapped > message.id:
            await message.move(SentMessage(tapped, message.channel))

    def _move_on_from_the_podium(self, message: SharedMessage, *, keep_the_podium: bool) -> SharedMessage:
        """Return the message for a new game, given the message that shows the last game's podium.

        If the podium is kept, it loses its buttons and the game gets a new message. If not, the game takes its place.
        """
        if keep_the_podium:
            self.messages.let_go(message)
            return self.messages.get_or_make(message.location)
        message.podium = None
        return message

    async def _send(self, reply: Reply, message: SharedMessage, via: Via, place: Place) -> None:
        """Send the table to the place that was chosen for the answer."""
        match place:
            case Place.IN_PLACE:
                await self._answer_in_place(reply, message)
            case Place.AT_THE_BOTTOM:
                await self._answer_in_public(reply, message, PUBLIC)
            case Place.IN_PRIVATE:
                await self._answer_in_private(reply, message, via)
            case Place.IN_PRIVATE_AND_AT_THE_BOTTOM:
                await self.private.show(reply, message.location)
                await self._answer_in_public(reply, message, PUBLIC)

    async def _answer_in_place(self, reply: Reply, message: SharedMessage) -> None:
        """Change the public message that was tapped. A final that chat has buried is posted afresh instead."""
        if isinstance(message, FinalMessage) and await message.decide_whether_to_repost():
            # The bot posts the table by itself, since an answer to the tap would quote the old, deleted message.
            await reply.defer()
            await message.update()
            message.prompt()
        else:
            await self._answer_in_public(reply, message, IN_PLACE)

    async def _answer_in_private(self, reply: Reply, message: SharedMessage, via: Via) -> None:
        """Answer with a private copy, and update the public message in the background. A tapped old copy is deleted."""
        message.prompt()
        remarks: dict[Via, Text] = {
            Via.COMMAND: phrase("[The table]({link}) has changed where it is. This copy is yours.", link=message.link),
            Via.OLD_COPY: phrase("That was an old copy of [the table]({link}). Your tap counted.", link=message.link),
        }
        await self.private.show(reply, message.location, remarks.get(via, ""))
        if via is Via.OLD_COPY:
            message.delete_soon(SentMessage(reply.origin.tapped or 0, message.channel))

    async def _answer_in_public(self, reply: Reply, message: SharedMessage, visibility: Visibility) -> None:
        """Answer with the table's public message, either in place or as a new post."""
        try:
            async with message.answering(reply):
                # While this tap waited, another update may have shown its change, or moved the table elsewhere.
                shown_meanwhile = message.state is State.CURRENT or reply.origin.tapped != message.id
                nothing_to_send = visibility is IN_PLACE and shown_meanwhile
                drawing = None if nothing_to_send else await message.draw()
                if drawing:
                    await message.answer(reply, drawing, visibility)
                else:
                    await reply.defer()
        except failures.REQUEST_ERRORS as error:
            failures.report("answer with a table", error, "Its message is changed another way.", message.guild)
            await self._make_up_for_the_answer(reply, message, visibility)

    async def _make_up_for_the_answer(self, reply: Reply, message: SharedMessage, visibility: Visibility) -> None:
        """Recover from a public answer that failed.

        Someone who typed a command is told that it counted. For a tap, the public message is updated another way, and
        if that is refused too, as it may be by AutoMod, the person gets a private copy.
        """
        if not reply.origin.tapped:
            await reply.add(note(COUNTED))
            return
        if visibility is IN_PLACE:
            await message.take_up(reply)
        else:
            await reply.defer()
        await message.update()
        if message.is_stuck and reply.acknowledged:
            await self.private.show(reply, message.location)
