"""This module shows someone the card of their day once their ranked rounds are played, and lets them share it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from bot.chat.kit.origin import Origin
from bot.chat.kit.replies import PUBLIC, Reply
from bot.chat.play.messages.day_card import ShareDay, own_card, shared_card
from bot.engine.refusal import Refused
from bot.language.phrases import phrase
from bot.league.calendar import Span
from bot.league.champion import UNLIMITED_DAYS_ROUNDS
from bot.sessions.advisor import Advisor
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.registry import Registry
from bot.store.db.database import Database, Unsaved
from bot.store.league import day_cards, periods
from bot.store.league.day_cards import DayCard
from bot.store.league.periods import Period


@dataclass(frozen=True)
class Days:
    db: Database
    registry: Registry
    allowances: Allowances
    advisor: Advisor
    clock: Callable[[], float]

    async def so_far(self, origin: Origin) -> tuple[DayCard | None, bool]:
        """Return the card of someone's day so far, and whether their day is done.

        A day is done when its last ranked round is settled. Where there is no limit on ranked rounds, a day is done
        once it has enough rounds to win the day's title.
        """
        today = periods.current(self.db, origin.guild, Span.DAY, self.clock())
        card = await self._card(today, origin.user)
        rounds_left = self.allowances.remaining(origin.guild, origin.user, self.clock()).left
        if card and rounds_left is None:
            is_done = len(card.rounds) >= UNLIMITED_DAYS_ROUNDS
        else:
            is_done = rounds_left == 0 and not self.registry.has_ranked_hand(origin.guild, origin.user)
        return card, is_done

    async def end_if_done(self, reply: Reply, dealt_at: float | None) -> None:
        """Add the card of someone's day to an answer, once, if their last ranked round has been settled.

        This runs after each request, so someone whose last round was settled by another person's tap gets the card
        with their own next request. The card is for the day on which that round was dealt, which may have ended since.
        """
        origin = reply.origin
        allowance = self.allowances.remaining(origin.guild, origin.user, dealt_at or self.clock())
        if allowance.left != 0:
            return
        day = periods.around(self.db, origin.guild, Span.DAY, allowance.renewed_at - 1)
        if day_cards.was_shown(self.db, day, origin.user) or self.registry.has_ranked_hand(origin.guild, origin.user):
            return
        with suppress(Unsaved):
            await self._show_the_card_once(reply, day)

    async def share(self, reply: Reply, tap: ShareDay) -> None:
        """Post the card of someone's day in the channel. A day can be shared once, and a failed try does not count."""
        origin = reply.origin
        day = periods.around(self.db, origin.guild, Span.DAY, tap.starts)
        if not origin.may_post:
            raise Refused(phrase("This server keeps the bot to other channels. Share it there, from `/balance`."))
        card = await self._card(day, origin.user)
        if not card:
            raise Refused(phrase("That day is no longer on the leaderboard, so there is nothing to share."))
        is_first_time = await day_cards.note_shared(self.db, day, origin.user, shared=True)
        if not is_first_time:
            raise Refused(phrase("You have shared this day already. Tomorrow brings a new one."))
        try:
            sent = await reply.answer(shared_card(card, origin.channel.look), PUBLIC)
            if sent.private:
                raise Refused(phrase("Discord made that private, since you lack Use External Apps here."))
        except Exception:
            await day_cards.note_shared(self.db, day, origin.user, shared=False)
            raise

    async def _show_the_card_once(self, reply: Reply, day: Period) -> None:
        """Add a day's card to an answer, unless another request has just done so."""
        origin = reply.origin
        is_first_time = await day_cards.note_shown(self.db, day, origin.user)
        if not is_first_time:
            return
        card = await self._card(day, origin.user)
        if not card:
            return
        tell_of_stakes = False
        if card.larger_stake is not None:  # Nobody is told more than once what small stakes cost them.
            tell_of_stakes = await day_cards.note_told_of_stakes(self.db, day, origin.user)
        await reply.add(own_card(card, origin.reader.look, can_share=origin.may_post, tell_of_stakes=tell_of_stakes))

    async def _card(self, day: Period, user: int) -> DayCard | None:
        """Read the card of someone's day, after grading any waiting rounds so that its accuracy is complete."""
        await self.advisor.grade_waiting()
        return await day_cards.of(self.db, day, user, self.clock())
