"""Answering with a table that only one person sees."""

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
    def __init__(self, parts: TableParts) -> None:
        self._parts = parts
        self._registry = parts.tables.registry
        self._messages: dict[Key, dict[int, PrivateMessage]] = {}

    def owners_message(self, location: Location) -> PrivateMessage | None:
        return self._messages.get(location.key, {}).get(location.owner)

    async def refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        """Answer a refused request with the table, or raise the refusal if there is none."""
        if not self._registry.has_game(location):
            raise refusal
        await self.show(reply, location, reason(refusal))

    async def show(self, reply: Reply, location: Location, remark: Text = "") -> None:
        """Answer in the private message that was tapped, or else in a new one. Taps that cross share one update."""
        origin = reply.origin
        message = self._message_of(location, origin.user)
        crossed_an_update = message.state is not State.CURRENT
        try:
            async with message.answering(reply):
                view = self._parts.tables.view_to_show(location, origin.user)
                if not view:
                    raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)
                is_current = (message.id, message.reader) == (origin.tapped, origin.reader)
                is_current &= message.state is State.CURRENT and message.shown.version == view.version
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
        """Answer with words that someone's table will take the place of, when it opens."""
        message = self._message_of(location, reply.origin.user)
        async with message.answering(reply):
            message.reader = reply.origin.reader
            await message.answer(reply, Drawing(words, message.reader, PLACE_HELD), reply.private_place)

    def heats_shown(self, here: Location, cup: int) -> list[Location]:
        """List a cup's heats that have a message, or a place held."""
        return [here.heat(cup, owner) for _, owner, _, its_cup in self._messages if its_cup == cup and owner]

    def leave_last_word(self, location: Location, words: Message) -> None:
        """Put words in the place of a private table, which is followed no further."""
        for message in self._messages.pop(location.key, {}).values():
            message.leave_last_word(words)

    def refresh(self, location: Location) -> None:
        """Bring up to date, in the background, each message whose reader has something new to see."""
        for message in self._messages.get(location.key, {}).values():
            message.refresh_if_news()
        self._forget_if_over(location)

    async def _make_up_for_the_answer(self, reply: Reply, message: PrivateMessage, error: Exception) -> None:
        """Change the tapped message by an edit. If there is none, or that fails too, the error is raised."""
        if not reply.origin.tapped_in_private:
            raise error
        failures.report("answer with a private table", error, "Its message is changed another way.", message.guild)
        await message.take_up(reply)
        await message.update()
        if message.state is State.REFUSED:
            raise error

    def _forget_if_over(self, location: Location) -> None:
        stage = self._registry.stage(location)
        if stage is None or (stage is Stage.OVER and not location.kind.is_private):
            self._messages.pop(location.key, None)

    def _message_of(self, location: Location, user: int) -> PrivateMessage:
        messages = self._messages.setdefault(location.key, {})
        if user not in messages:
            messages[user] = PrivateMessage(self._parts, location, user)
        return messages[user]
