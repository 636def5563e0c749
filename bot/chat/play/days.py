"""Someone's day: its card when their ranked rounds are played, and sharing that."""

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
        """And whether it is done. Where there is no limit, it is once there are rounds enough to win it."""
        card = await self._card(periods.current(self.db, origin.guild, Span.DAY, self.clock()), origin.user)
        left = self.allowances.remaining(origin.guild, origin.user, self.clock()).left
        if card and left is None:
            return card, len(card.rounds) >= UNLIMITED_DAYS_ROUNDS
        return card, left == 0 and not self.registry.has_ranked_hand(origin.guild, origin.user)

    async def end_if_done(self, reply: Reply, dealt_at: float | None) -> None:
        """After a request. Someone whose last round was settled by another's tap gets their card with their next.

        It is the day of that round's deal, which may have ended since.
        """
        guild, user = reply.origin.guild, reply.origin.user
        allowance = self.allowances.remaining(guild, user, dealt_at or self.clock())
        if allowance.left != 0:
            return
        day = periods.around(self.db, guild, Span.DAY, allowance.renewed_at - 1)
        if day_cards.was_shown(self.db, day, user) or self.registry.has_ranked_hand(guild, user):
            return
        with suppress(Unsaved):
            if await day_cards.note_shown(self.db, day, user) and (card := await self._card(day, user)):
                tell = card.larger_stake is not None and await day_cards.note_told_of_stakes(self.db, day, user)
                look = reply.origin.reader.look
                await reply.add(own_card(card, look, can_share=reply.origin.may_post, tell_of_stakes=tell))

    async def share(self, reply: Reply, tap: ShareDay) -> None:
        origin = reply.origin
        day = periods.around(self.db, origin.guild, Span.DAY, tap.starts)
        if not origin.may_post:
            raise Refused(phrase("This server keeps the bot to other channels. Share it there, from `/balance`."))
        if not (card := await self._card(day, origin.user)):
            raise Refused(phrase("That day is no longer on the leaderboard, so there is nothing to share."))
        if not await day_cards.note_shared(self.db, day, origin.user, shared=True):
            raise Refused(phrase("You have shared this day already. Tomorrow brings a new one."))
        try:
            if (await reply.answer(shared_card(card, origin.channel.look), PUBLIC)).private:
                raise Refused(phrase("Discord made that private, since you lack Use External Apps here."))
        except Exception:
            await day_cards.note_shared(self.db, day, origin.user, shared=False)
            raise

    async def _card(self, day: Period, user: int) -> DayCard | None:
        await self.advisor.grade_waiting()
        return await day_cards.of(self.db, day, user, self.clock())
