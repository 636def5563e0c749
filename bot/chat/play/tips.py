"""Private words that follow the table's answer, and so never delay it."""

from contextlib import suppress
from dataclasses import dataclass

from bot.chat.kit import failures
from bot.chat.kit.layout import Message
from bot.chat.kit.replies import Reply
from bot.chat.play.messages.hint import coaching_message
from bot.chat.play.messages.welcome import welcome_message
from bot.engine.table.commands import Play, Request
from bot.sessions.advisor import Advisor
from bot.sessions.tables import Earlier, Tables
from bot.store.db.database import Database
from bot.store.people import players, preferences


@dataclass(frozen=True)
class Tips:
    db: Database
    tables: Tables
    advisor: Advisor

    async def is_new(self, reply: Reply) -> bool:
        guild = reply.location.guild
        return not (await players.has_played(self.db, guild, reply.user) or self.tables.has_seated(guild, reply.user))

    async def welcome(self, reply: Reply) -> None:
        """Someone who has got a seat."""
        view = self.tables.view(self.tables.find(reply.location, reply.user))
        if view and view.seat(reply.user):
            await _add(reply, welcome_message(view.terms))

    async def review(self, reply: Reply, earlier: Earlier | None, request: Request) -> None:
        if not (earlier and isinstance(request, Play)):
            return
        chosen = await preferences.of(self.db, reply.location.guild, reply.user)
        if chosen.coach and (missed := await self.advisor.mistake(earlier, request)):
            await _add(reply, coaching_message(missed, request.move))


async def _add(reply: Reply, message: Message) -> None:
    with suppress(*failures.REQUEST_ERRORS):
        await reply.send(message)
