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
        card = await self._card(self._today(origin), origin.user)
        left = self.allowances.remaining(origin.guild, origin.user, self.clock()).left
        if card and left is None:
            return card, len(card.rounds) >= UNLIMITED_DAYS_ROUNDS
        return card, left == 0 and not self.registry.has_ranked_hand(origin.guild, origin.user)

    async def end_if_done(self, reply: Reply) -> None:
        """After a request. Someone whose last round was settled by another's tap gets their card with their next."""
        guild, user = reply.origin.guild, reply.origin.user
        if self.allowances.remaining(guild, user, self.clock()).left != 0:
            return
        if day_cards.was_shown(self.db, today := self._today(reply.origin), user) or self.registry.has_ranked_hand(
            guild, user
        ):
            return
        with suppress(Unsaved):
            if await day_cards.note_shown(self.db, today, user) and (card := await self._card(today, user)):
                await reply.add(own_card(card, reply.origin.reader.look, can_share=reply.origin.may_post))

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

    def _today(self, origin: Origin) -> Period:
        return periods.present(self.db, origin.guild, Span.DAY, self.clock())

    async def _card(self, day: Period, user: int) -> DayCard | None:
        await self.advisor.catch_up()
        return await day_cards.of(self.db, day, user, self.clock())
