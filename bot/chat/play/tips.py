"""This module gives private tips. They follow the table's answer, and so never delay it."""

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
"""The coach speaks unasked only until someone has played this many rounds."""
COACHED_TIMES = 3
"""The coach speaks unasked at most this many times to each person."""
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

    def is_newcomer(self, origin: Origin, location: Location) -> bool:
        """Tell whether someone who is about to make a request has never played in this server."""
        if self.registry.is_seated(location, origin.user):
            return False
        has_played = players.has_played(self.db, origin.guild, origin.user)
        return not (has_played or self.registry.has_sat_in_server(origin.guild, origin.user))

    async def explain(self, reply: Reply, location: Location, *, is_newcomer: bool) -> None:
        """Welcome a newcomer who has got a seat, and explain someone's first soft hand."""
        origin = reply.origin
        soft_total = await self._claim_the_soft_hand_tip(origin, location)
        view = self.registry.view(location) if is_newcomer else None
        if view and view.seat(origin.user):
            await reply.add(welcome_message(view.terms, soft_total))
        elif soft_total:
            await reply.add(soft_hand_message(soft_total))

    async def welcome_to_a_cup(self, reply: Reply, terms: Terms) -> None:
        """Explain the game to a newcomer as they join a cup, which is before any clock runs."""
        if not players.has_played(self.db, reply.origin.guild, reply.origin.user):
            await reply.add(welcome_message(replace(terms, hints=False), None))

    async def explain_the_dealers_stake(self, reply: Reply, earlier: Earlier) -> None:
        """Tell the next dealer, if they have tapped one of the others' stakes, that nothing was staked."""
        if earlier(reply.origin.user).next_dealer == reply.origin.user:
            await reply.add(DEALER_STAKES_NOTHING)

    async def review(self, reply: Reply, earlier: Earlier, play: Play, *, settled: bool) -> None:
        """Tell someone if their move was a mistake: always if they have the coach on, and a few times if they are new.

        `settled` says that the move ended its round, which is then on record already and must not count as past.
        """
        origin = reply.origin
        coached_rounds = COACHED_ROUNDS + 1 if settled else COACHED_ROUNDS
        if preferences.of(self.db, origin.guild, origin.user).coach:
            missed = await self.advisor.mistake(earlier(origin.user), play)
            if missed:
                await reply.add(coaching_message(missed, play.move))
        elif self._is_due(origin, Tip.COACH, times=COACHED_TIMES, rounds=coached_rounds):
            missed = await self.advisor.mistake(earlier(origin.user), play, least_cost=COSTLY_MISTAKE)
            if missed and await self._count_if_allowed(origin, Tip.COACH, times=COACHED_TIMES):
                await reply.add(coaching_message(missed, play.move, unasked=True))

    async def keep_the_coach(self, reply: Reply, tap: KeepTheCoach) -> None:
        """Switch someone's coach on or off, as their tap asks, and say so in the tapped message."""
        origin = reply.origin
        is_on = tap.wanted == "yes"
        await preferences.change(self.db, origin.guild, origin.user, lambda old: replace(old, coach=is_on))
        await reply.answer(coach_switched_message(is_on=is_on), IN_PLACE)

    async def _claim_the_soft_hand_tip(self, origin: Origin, location: Location) -> int | None:
        """Return the total of someone's soft hand if it is to be explained now, and record that it has been."""
        if location.cup:
            return None
        total = self.registry.soft_hand(location, origin.user)
        if not total or not self._is_due(origin, Tip.SOFT_HAND, times=1, rounds=_ROUNDS_TO_KNOW_A_SOFT_HAND):
            return None
        is_first_time = await self._count_if_allowed(origin, Tip.SOFT_HAND, times=1)
        return total if is_first_time else None

    def _is_due(self, origin: Origin, tip: Tip, *, times: int, rounds: int) -> bool:
        """Tell whether someone has had a tip fewer than `times` times, and has played fewer than `rounds` rounds."""
        if players.rounds_played(self.db, origin.guild, origin.user, rounds) >= rounds:
            return False
        return tips.times_given(self.db, origin.guild, origin.user, tip) < times

    async def _count_if_allowed(self, origin: Origin, tip: Tip, *, times: int) -> bool:
        """Count one more giving of a tip, and return whether that was saved and is within the `times` allowed."""
        with suppress(Unsaved):
            return await tips.count_if_allowed(self.db, origin.guild, origin.user, tip, times)
        return False
