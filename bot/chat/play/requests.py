"""Taking each request to its table, the channel's shared one or the person's own, and having it answered."""

import dataclasses
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.layout import note
from bot.chat.kit.replies import IN_PLACE, PRIVATE, PUBLIC, Reply
from bot.chat.play import private_display, shared_display
from bot.chat.play.coming_down import ComingDown
from bot.chat.play.days import Days
from bot.chat.play.messages import play_alone
from bot.chat.play.messages.hint import hint_message
from bot.chat.play.messages.nights import HomeGame
from bot.chat.play.messages.play_alone import PlayAlone, offer_message
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.placing import Place
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_display import SharedDisplay
from bot.chat.play.tips import Tips
from bot.engine.amounts import Counters
from bot.engine.refusal import Refused, WayOut
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table.state import Stage
from bot.engine.table.terms import Terms
from bot.language.phrases import Text, phrase
from bot.sessions.advisor import Advisor
from bot.sessions.tables.choosing import Purpose, meant
from bot.sessions.tables.registry import Registry
from bot.sessions.tables.tables import Done, Tables
from bot.store.db.database import Database
from bot.store.location import Location, TableKind
from bot.store.servers import servers

HOME_GAME_MINUTES = 15


@dataclass(frozen=True)
class TableRequests:
    db: Database
    tables: Tables
    registry: Registry
    shared: SharedDisplay
    private: PrivateDisplay
    advisor: Advisor
    tips: Tips
    days: Days
    _coming_down: ComingDown = field(default_factory=ComingDown)

    async def deal(
        self, reply: Reply, rules: str | None, stake: Counters | None, *, alone: bool, remark: Text = ""
    ) -> None:
        """Give someone a seat, and a way to play at once if the shared table gives them no cards."""
        origin = reply.origin
        purpose = Purpose.DEAL_OUTSIDE_A_CUP if rules else Purpose.DEAL
        location = origin.own_table if alone else meant(self.registry, origin.here, origin.person, purpose)
        if location.kind.is_in_a_cup:
            await self._deal_in_a_cup(reply, location, stake)
            return
        if not origin.may_post:
            location = origin.own_table
        elif location.kind is TableKind.OWN and not alone:
            remark = play_alone.STILL_WAITING
        terms = servers.settings(self.db, origin.guild).terms(rules)
        request = c.Enter(origin.person, stake)
        offer = PlayAlone(rules or "", stake or Counters(0))
        try:
            entering = self.tables.enter(location, terms, request, insist=bool(rules))
            done = await self._carry_out(reply, location, entering, request, remark)
        except Refused as refusal:
            if refusal.way_out is WayOut.ANOTHER_TABLE:
                await self.deal(reply, rules, stake, alone=True, remark=play_alone.FULL)
            else:
                await reply.answer(refusal_message(refusal, offer, can_type=origin.can_type))
        else:
            if done and not done.has_cards and location.kind is TableKind.SHARED:
                await reply.answer(offer_message(play_alone.WAITING, replace(offer, gives_up_seat=1)))

    async def play_alone(self, reply: Reply, tap: PlayAlone) -> None:
        """Taking up an offer gives up a seat that has no cards yet, which would otherwise hold the others up."""
        origin = reply.origin
        view = self.registry.view(origin.here) if tap.gives_up_seat else None
        if view and (seat := view.seat(origin.user)) and seat.seated:
            if view.stage is Stage.ROUND and (seat.hands or seat is view.dealer):
                await reply.answer(note(play_alone.CARDS_CAME), IN_PLACE)
                return
            with suppress(Refused):  # The cards came just then.
                await self.tables.request(origin.here, c.Leave(replace(origin.person, saw=view.version)))
                self.shared.messages.refresh(origin.here)
        await self.deal(reply, tap.rules or None, tap.stake or None, alone=True)

    async def open(self, reply: Reply, terms: Terms) -> None:
        if (origin := reply.origin).may_post:
            await self._carry_out(reply, origin.here, self.tables.open(origin.here, terms, origin.person))
        else:
            await reply.answer(
                offer_message(
                    play_alone.KEPT_PRIVATE if origin.kept_private else play_alone.NOT_HERE, PlayAlone(terms.rules.name)
                )
            )

    async def show(self, reply: Reply) -> None:
        origin = reply.origin
        location = meant(self.registry, origin.here, origin.person, Purpose.WATCH)
        for_all = origin.may_post and not location.kind.is_private and origin.reader.look is origin.channel.look
        await (self.shared if for_all else self.private).show(reply, location)

    async def submit(self, reply: Reply, request: c.Request, location: Location | None = None) -> None:
        """Carry out a request, by default at the table that its person means."""
        location = location or meant(self.registry, reply.origin.here, reply.origin.person)
        await self._carry_out(reply, location, self.tables.request(location, request), request)

    async def ready_to_deal(self, reply: Reply, by: c.Actor, location: Location) -> None:
        """Let the next dealer call for stakes. For anyone else that would be a stake, which is not what they tapped."""
        if self.registry.has_game(location) and self.registry.require_view(location).next_dealer != by.id:
            raise Refused(phrase("That button is the dealer's. Tap a stake to play."))
        await self.submit(reply, c.Stake(by), location)

    async def home_game(self, reply: Reply, _: HomeGame) -> None:
        """Open a table for friends who take turns to deal."""
        terms = servers.settings(self.db, reply.origin.guild).terms()
        together = bool(terms.together)
        await self.open(reply, dataclasses.replace(terms, rotate=True, minutes=HOME_GAME_MINUTES, together=together))

    async def hint(self, reply: Reply, by: c.Actor, location: Location | None = None) -> None:
        location = location or meant(self.registry, reply.origin.here, by)
        try:
            await reply.answer(hint_message(await self.advisor.hint(location, by)))
        except Refused as refusal:
            if not reply.origin.tapped:
                raise
            await self._refuse(reply, location, refusal)

    async def play_again(self, reply: Reply, location: Location, by: c.Actor) -> None:
        if reply.origin.welcome:
            limits = servers.settings(self.db, location.guild).table_limits
            await self._carry_out(reply, location, self.tables.play_again(location, limits, by))
        else:
            await reply.answer(offer_message(play_alone.NOT_HERE))

    async def _deal_in_a_cup(self, reply: Reply, location: Location, stake: Counters | None) -> None:
        if self.registry.is_seated(location, reply.origin.user):
            await self.submit(reply, c.Enter(reply.origin.person, stake), location)
        else:
            await self.private.show(reply, location, play_alone.MEANWHILE)

    async def _carry_out(
        self,
        reply: Reply,
        location: Location,
        change: Awaitable[Done],
        request: c.Request | None = None,
        remark: Text = "",
    ) -> Done | None:
        """Make a change and answer with the table. Returns None if it was refused, and that has been answered."""
        origin = reply.origin
        is_new = self.tips.is_new(origin, location)
        with reply.preparing(PUBLIC if location.kind is TableKind.SHARED else PRIVATE):
            try:
                done = await change
            except Refused as refusal:
                await self._refuse(reply, location, refusal)
                return None
            try:
                await self._answer(reply, location, done, request, remark)
            except failures.REQUEST_ERRORS as error:  # Unless they are told, they would make the request again.
                failures.report("answer with a table", error, "The bot tries to say that it counted.", origin.guild)
                is_own = location.kind is TableKind.OWN
                await reply.answer(note(private_display.COUNTED if is_own else shared_display.COUNTED))
        if location.kind is TableKind.FINAL and isinstance(request, c.Stake | c.Enter) and done.earlier:
            await self.shared.confirm_a_stake(reply, location, done.earlier(origin.user), request.amount)
        await self.tips.explain(reply, location, is_new=is_new)
        if done.new_game:
            await audiences.note_language_at_a_table(self.db, origin)
        if isinstance(request, c.Stake) and request.amount and done.earlier:
            await self.tips.explain_the_dealers_stake(reply, done.earlier)
        if isinstance(request, c.Play) and done.earlier:
            await self.tips.review(reply, done.earlier, request, settled=not done.has_cards)
        await self.days.end_if_done(reply, done.dealt_at)
        return done

    async def _answer(
        self, reply: Reply, location: Location, done: Done, request: c.Request | None, remark: Text
    ) -> None:
        if location.kind.is_private:
            await self.private.show(reply, location, remark)
            return
        may_come_down = self._coming_down.take_a_turn(reply.origin, location, done, request)
        where = await self.shared.answer(reply, location, may_come_down=may_come_down)
        if where in (Place.IN_PLACE, Place.AT_THE_BOTTOM) and self._drew_a_hidden_card(location, request):
            await self.private.show(reply, location)

    def _drew_a_hidden_card(self, location: Location, request: c.Request | None) -> bool:
        drew = isinstance(request, c.Play) and request.move not in (Move.STICK, Move.STAND)
        return drew and self.registry.require_view(location).hides_cards

    async def _refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        await (self.private if location.kind.is_private else self.shared).refuse(reply, location, refusal)
