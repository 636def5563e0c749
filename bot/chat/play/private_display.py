"""This module answers requests with a table that only one person sees."""

from bot.chat.kit import failures
from bot.chat.kit.kept import Drawing
from bot.chat.kit.layout import Message
from bot.chat.kit.replies import Reply
from bot.chat.kit.states import State
from bot.chat.play.messages.refusal import reason
from bot.chat.play.private_message import PLACE_HELD, PrivateMessage
from bot.chat.play.shared_message import TableParts
from bot.engine.refusal import Refused, WayOut
from bot.engine.table.state import Stage
from bot.language.phrases import Text, phrase
from bot.sessions.tables.registry import NO_TABLE
from bot.store.location import Key, Location

COUNTED = phrase("That counted. `/deal alone:True` brings your table back.")


class PrivateDisplay:
    """This keeps everyone's private messages of tables: own tables, heats, and copies of public tables."""

    def __init__(self, parts: TableParts) -> None:
        self._parts = parts
        self._registry = parts.tables.registry
        self._messages: dict[Key, dict[int, PrivateMessage]] = {}
        """This holds each table's private messages, by the id of the person who reads them."""

    def owners_message(self, location: Location) -> PrivateMessage | None:
        """Return the message in which a private table's owner sees that table, if there is such a message."""
        return self._messages.get(location.key, {}).get(location.owner)

    async def refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        """Answer a refused request with the table and the reason, or raise the refusal if no game is going on there."""
        if not self._registry.has_game(location):
            raise refusal
        await self.show(reply, location, reason(refusal))

    async def show(self, reply: Reply, location: Location, remark: Text = "") -> None:
        """Answer with a table, in the private message that was tapped or else in a new private message.

        Nothing is sent if the tapped message shows the latest already, so taps that cross share one update.
        """
        origin = reply.origin
        message = self._get_or_make(location, origin.user)
        crossed_an_update = message.state is not State.CURRENT
        try:
            async with message.answering(reply):
                view = self._parts.tables.view_to_show(location, origin.user)
                if not view:
                    raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)
                was_tapped = message.id == origin.tapped
                is_current = was_tapped and message.shows_already(view, origin.reader)
                message.reader = origin.reader
                if is_current and (crossed_an_update or not remark):
                    await reply.defer()
                else:
                    await message.answer(reply, message.draw_table(view, remark), reply.private_place)
        except failures.REQUEST_ERRORS as error:
            await self._make_up_for_the_answer(reply, message, error)
        finally:
            self._forget_if_over(location)

    async def hold_place(self, reply: Reply, location: Location, words: Message) -> None:
        """Answer with a private message that someone's table will replace when the table opens."""
        message = self._get_or_make(location, reply.origin.user)
        async with message.answering(reply):
            message.reader = reply.origin.reader
            await message.answer(reply, Drawing(words, message.reader, PLACE_HELD), reply.private_place)

    def heats_shown(self, here: Location, cup: int) -> list[Location]:
        """List the heats of a cup that have a private message, whether it shows the table or holds its place."""
        return [here.heat(cup, owner) for _guild, owner, _channel, cup_id in self._messages if cup_id == cup and owner]

    def leave_last_word(self, location: Location, words: Message) -> None:
        """Replace a table's private messages with some last words, and stop keeping those messages current."""
        for message in self._messages.pop(location.key, {}).values():
            message.leave_last_word(words)

    def refresh(self, location: Location) -> None:
        """Bring up to date, in the background, each message whose reader has something new to see."""
        for message in self._messages.get(location.key, {}).values():
            message.refresh_if_news()
        self._forget_if_over(location)

    async def _make_up_for_the_answer(self, reply: Reply, message: PrivateMessage, error: Exception) -> None:
        """Edit the tapped private message after an answer has failed.

        The answer's error is raised if no private message was tapped, or if the edit is refused too.
        """
        if not reply.origin.tapped_in_private:
            raise error
        failures.report("answer with a private table", error, "Its message is changed another way.", message.guild)
        await message.take_up(reply)
        await message.update()
        if message.state is State.REFUSED:
            raise error

    def _forget_if_over(self, location: Location) -> None:
        """Stop keeping a table's private messages if the table is gone, or is a public table whose game is over."""
        stage = self._registry.stage(location)
        if stage is None or (stage is Stage.OVER and not location.kind.is_private):
            self._messages.pop(location.key, None)

    def _get_or_make(self, location: Location, user: int) -> PrivateMessage:
        messages = self._messages.setdefault(location.key, {})
        if user not in messages:
            messages[user] = PrivateMessage(self._parts, location, user)
        return messages[user]
