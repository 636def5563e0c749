"""Private words that follow the table's answer, and so never delay it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.kit.origin import Origin
from bot.chat.kit.replies import Reply
from bot.chat.play.messages.hint import coaching_message
from bot.chat.play.messages.welcome import welcome_message
from bot.engine.table.commands import Play
from bot.engine.table.view import TableView
from bot.sessions.advisor import Advisor
from bot.sessions.tables.registry import Registry
from bot.store.db.database import Database
from bot.store.people import players, preferences


@dataclass(frozen=True)
class Tips:
    db: Database
    registry: Registry
    advisor: Advisor

    def is_new(self, origin: Origin) -> bool:
        guild, user = origin.guild, origin.user
        return not (players.has_played(self.db, guild, user) or self.registry.has_seated(guild, user))

    async def welcome(self, reply: Reply) -> None:
        """A newcomer, if they have got a seat."""
        view = self.registry.view(self.registry.meant(reply.origin.here, reply.origin.user))
        if view and view.seat(reply.origin.user):
            await reply.add(welcome_message(view.terms))

    async def review(self, reply: Reply, earlier: Callable[[int], TableView], play: Play) -> None:
        coached = preferences.of(self.db, reply.origin.guild, play.by.id).coach
        if coached and (missed := await self.advisor.mistake(earlier(play.by.id), play)):
            await reply.add(coaching_message(missed, play.move))
