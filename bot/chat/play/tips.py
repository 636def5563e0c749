"""Private words that follow the table's answer, and so never delay it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.chat.kit.origin import Origin
from bot.chat.kit.replies import Reply
from bot.chat.play.messages.hint import coaching_message
from bot.chat.play.messages.welcome import welcome_message
from bot.engine.table.commands import Play
from bot.engine.table.terms import Terms
from bot.engine.table.view import TableView
from bot.sessions.advisor import Advisor
from bot.sessions.tables.registry import Registry
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.people import players, preferences


@dataclass(frozen=True)
class Tips:
    db: Database
    registry: Registry
    advisor: Advisor

    def is_new(self, origin: Origin, location: Location) -> bool:
        """Before a request at a table."""
        guild, user = origin.guild, origin.user
        if self.registry.is_seated(location, user):
            return False
        return not (players.has_played(self.db, guild, user) or self.registry.has_seated(guild, user))

    async def welcome(self, reply: Reply, location: Location) -> None:
        """A newcomer, if they have got a seat."""
        view = self.registry.view(location)
        if view and view.seat(reply.origin.user):
            await reply.add(welcome_message(view.terms, can_type=reply.origin.can_type))

    async def welcome_to_a_cup(self, reply: Reply, terms: Terms) -> None:
        """As they join, which is before any clock runs."""
        if not players.has_played(self.db, reply.origin.guild, reply.origin.user):
            await reply.add(welcome_message(replace(terms, hints=False), can_type=True))

    async def review(self, reply: Reply, earlier: Callable[[int], TableView], play: Play) -> None:
        coached = preferences.of(self.db, reply.origin.guild, play.by.id).coach
        if coached and (missed := await self.advisor.mistake(earlier(play.by.id), play)):
            await reply.add(coaching_message(missed, play.move))
