"""Private words that follow the table's answer, and so never delay it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.chat.kit.origin import Origin
from bot.chat.kit.replies import IN_PLACE, Reply
from bot.chat.play.messages.hint import KeepTheCoach, coach_switched_message, coaching_message
from bot.chat.play.messages.welcome import DEALER_STAKES_NOTHING, soft_hand_message, welcome_message
from bot.engine.table.commands import Play
from bot.engine.table.terms import Terms
from bot.engine.table.view import TableView
from bot.sessions.advisor import Advisor
from bot.sessions.tables.registry import Registry
from bot.store.db.database import Database, Unsaved
from bot.store.location import Location
from bot.store.people import players, preferences, tips
from bot.store.people.tips import Tip

COACHED_ROUNDS = 20
COACHED_TIMES = 3
COSTLY_MISTAKE = 0.2
"""In someone's first rounds, the coach speaks unasked of a mistake that gives away this much of the stake."""
_ROUNDS_TO_KNOW_A_SOFT_HAND = 100

Earlier = Callable[[int], TableView]
"""This gives the table as someone saw it before their request."""


@dataclass(frozen=True)
class Tips:
    db: Database
    registry: Registry
    advisor: Advisor

    def is_new(self, origin: Origin, location: Location) -> bool:
        """Tell whether someone who is about to make a request has never played in this server."""
        if self.registry.is_seated(location, origin.user):
            return False
        has_played = players.has_played(self.db, origin.guild, origin.user)
        return not (has_played or self.registry.has_seated(origin.guild, origin.user))

    async def explain(self, reply: Reply, location: Location, *, is_new: bool) -> None:
        """Welcome a newcomer who has got a seat, and explain someone's first soft hand."""
        origin = reply.origin
        soft = None if location.cup else self.registry.soft_hand(location, origin.user)
        is_due = soft and self._is_due(origin, Tip.SOFT_HAND, 1, _ROUNDS_TO_KNOW_A_SOFT_HAND)
        if not (is_due and await self._take_a_turn(origin, Tip.SOFT_HAND, 1)):
            soft = None
        view = self.registry.view(location) if is_new else None
        if view and view.seat(origin.user):
            await reply.add(welcome_message(view.terms, soft))
        elif soft:
            await reply.add(soft_hand_message(soft))

    async def welcome_to_a_cup(self, reply: Reply, terms: Terms) -> None:
        """Welcome a newcomer as they join, which is before any clock runs."""
        if not players.has_played(self.db, reply.origin.guild, reply.origin.user):
            await reply.add(welcome_message(replace(terms, hints=False), None))

    async def explain_the_dealers_stake(self, reply: Reply, earlier: Earlier) -> None:
        """Tell the next dealer, if they have tapped one of the others' stakes, that nothing was staked."""
        if earlier(reply.origin.user).next_dealer == reply.origin.user:
            await reply.add(DEALER_STAKES_NOTHING)

    async def review(self, reply: Reply, earlier: Earlier, play: Play, *, settled: bool) -> None:
        """Tell of a mistake: each one for someone who has the coach on, and a few costly ones for a newcomer.

        If the move has `settled` its round, that round is on record already.
        """
        origin = reply.origin
        if preferences.of(self.db, origin.guild, origin.user).coach:
            if missed := await self.advisor.mistake(earlier(origin.user), play):
                await reply.add(coaching_message(missed, play.move))
        elif self._is_due(origin, Tip.COACH, COACHED_TIMES, COACHED_ROUNDS + settled):
            missed = await self.advisor.mistake(earlier(origin.user), play, least_cost=COSTLY_MISTAKE)
            if missed and await self._take_a_turn(origin, Tip.COACH, COACHED_TIMES):
                await reply.add(coaching_message(missed, play.move, unasked=True))

    async def keep_the_coach(self, reply: Reply, tap: KeepTheCoach) -> None:
        origin = reply.origin
        is_on = tap.wanted == "yes"
        await preferences.change(self.db, origin.guild, origin.user, lambda old: replace(old, coach=is_on))
        await reply.answer(coach_switched_message(is_on=is_on), IN_PLACE)

    def _is_due(self, origin: Origin, tip: Tip, times: int, rounds: int) -> bool:
        """Tell whether a tip has been given fewer than so many times, to someone with fewer than so many rounds."""
        if players.rounds_played(self.db, origin.guild, origin.user, rounds) >= rounds:
            return False
        return tips.times_given(self.db, origin.guild, origin.user, tip) < times

    async def _take_a_turn(self, origin: Origin, tip: Tip, times: int) -> bool:
        with suppress(Unsaved):
            return await tips.take_a_turn(self.db, origin.guild, origin.user, tip, times)
        return False
