"""Tables that only one person sees: their own, or their copy of a shared one.

A private message can be changed only through an interaction's token, so it may be out of reach.
Every tap brings a new token.
"""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field

from bot.chat.kit import failures
from bot.chat.kit.audience import ANYONE, Audience
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import Message
from bot.chat.kit.origin import Origin
from bot.chat.kit.replies import Reply, Visibility
from bot.chat.kit.sent import SentMessage, in_time
from bot.chat.kit.uploads import Uploads
from bot.chat.play.messages.refusal import reason
from bot.chat.play.messages.table.message import table_message
from bot.engine.refusal import Refused
from bot.engine.table.commands import Version
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.language.phrases import Text, phrase
from bot.league.news import ViewWithNews
from bot.sessions.tables.registry import Registry
from bot.store.location import Key, Location
from bot.tasks import Tasks


@dataclass(slots=True)
class _PrivateMessage:
    sent: SentMessage | None = None
    reader: Audience = ANYONE
    version: Version | None = None
    """Of the table, as it was last sent."""
    shows: Hashable = None
    """None unless it follows the game."""
    updating: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while an update is in flight, so that an old state never lands on a new one."""

    def is_current(self, origin: Origin, view: TableView) -> bool:
        """Whether it is the message that was tapped, and has nothing new to show."""
        tapped = self.sent is not None and self.sent.id == origin.tapped
        return tapped and (self.version, self.reader) == (view.version, origin.reader)


class PrivateDisplay:
    """An own table, and a copy that holds hidden cards, follow the game for as long as they are in reach."""

    COUNTED = phrase("That counted. `/deal alone:True` brings your table back.")

    def __init__(self, registry: Registry, emojis: CardEmojis, uploads: Uploads, tasks: Tasks) -> None:
        self._registry, self._emojis, self._uploads, self._tasks = registry, emojis, uploads, tasks
        self._messages: dict[Key, dict[int, _PrivateMessage]] = {}

    async def answer(self, reply: Reply, location: Location, visibility: Visibility, remark: Text) -> None:
        await self.show(reply, location, remark)

    async def refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        """With the table, if there is one."""
        if not self._registry.has_game(location):
            raise refusal
        await self.show(reply, location, reason(refusal))

    async def show(self, reply: Reply, location: Location, remark: Text = "") -> None:
        """In the private message that was tapped, or else in a new one. Taps that wait together share one update."""
        origin, message = reply.origin, self._message_of(location, reply.origin.user)
        if crossed := origin.tapped and message.updating.locked():
            await reply.defer()
        try:
            async with message.updating:
                view, earlier = self._registry.require_view(location, origin.user), message.sent
                if message.is_current(origin, view) and (crossed or not remark):
                    await reply.defer()
                    return
                table = table_message(view, origin.reader.look, self._emojis, origin.user, remark=remark)
                message.version = None
                message.sent = await in_time(reply.answer(table, reply.private_place))
                message.reader, message.version = origin.reader, view.version
                message.shows = _worth_showing(view, origin.user) if _is_followed(view, origin.user) else None
                if location.owner and earlier and earlier.id != message.sent.id:
                    self._tasks.start(earlier.delete())
        finally:
            self.refresh(location)  # The game may have gone on meanwhile, or the answer may have failed.

    async def hold_place(self, reply: Reply, location: Location, words: Message) -> None:
        """Answer with words that someone's table will take the place of, when it opens."""
        origin, message = reply.origin, self._message_of(location, reply.origin.user)
        async with message.updating:
            earlier = message.sent
            message.sent = await in_time(reply.answer(words, reply.private_place))
            message.reader, message.version, message.shows = origin.reader, None, "words"
        if earlier and earlier.id != message.sent.id:
            self._tasks.start(earlier.delete())
        if self._registry.stage(location):  # It opened just then.
            self.refresh(location)

    def in_cup(self, here: Location, cup: int) -> list[Location]:
        """The heats' tables that have a message, or a place held."""
        return [here.in_cup(cup, owner) for _, owner, _, its_cup in self._messages if its_cup == cup and owner]

    def leave_last_word(self, location: Location, words: Message) -> None:
        """In place of someone's own table, which is followed no further."""

        async def edit(message: _PrivateMessage) -> None:
            async with message.updating:
                message.shows = None
                with failures.reported("update a private table", "It waits for a tap."):
                    if message.sent:
                        await in_time(self._uploads.send(words, message.reader, message.sent.edit))

        for message in self._messages.pop(location.key, {}).values():
            self._tasks.start(edit(message))

    def refresh(self, location: Location) -> None:
        """Bring up to date, in the background, each message whose owner has something new to see."""
        stage = self._registry.stage(location)
        for user, message in self._messages.get(location.key, {}).items():
            view = self._registry.view(location, user) if message.shows else None
            if view and message.shows != _worth_showing(view, user):
                self._tasks.start(self._catch_up(message, location, user, view))
        if stage is None or (stage is Stage.OVER and not location.owner):
            self._messages.pop(location.key, None)

    def _message_of(self, location: Location, user: int) -> _PrivateMessage:
        return self._messages.setdefault(location.key, {}).setdefault(user, _PrivateMessage())

    async def _catch_up(self, message: _PrivateMessage, location: Location, user: int, view: ViewWithNews) -> None:
        async with message.updating:
            view = self._registry.view(location, user) or view  # The newest, unless the table has been cleared away.
            if (
                message.sent
                and message.sent.token
                and message.shows not in (None, newest := _worth_showing(view, user))
            ):
                message.shows, message.version, buttons = newest, None, view.own or view.stage is not Stage.OVER
                table = table_message(view, message.reader.look, self._emojis, user, buttons=buttons)
                with failures.reported("update a private table", "It waits for a tap."):
                    await in_time(self._uploads.send(table, message.reader, message.sent.edit))
                    message.version = view.version


def _is_followed(view: TableView, user: int) -> bool:
    secrets = view.traits.private_hands and view.terms.rotate and view.stage is not Stage.OVER
    return view.own or (secrets and view.seat(user) is not None)


def _worth_showing(view: TableView, user: int) -> Hashable:
    """A message is changed unasked only when this does."""
    if view.own and view.stage is not Stage.OVER:
        return view.version
    return view.version.table, view.rounds, view.stage, view.phase, any(seat.id == user for seat in view.asked)
