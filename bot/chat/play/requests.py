"""This module carries out people's requests at tables, and answers them.

Each request that changes a table goes through `TableRequests._carry_out`. That makes the change, answers with the
table, and then adds any private notes.
"""

import dataclasses
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.layout import note
from bot.chat.kit.origin import Origin
from bot.chat.kit.replies import IN_PLACE, PRIVATE, PUBLIC, Reply
from bot.chat.play import private_display, shared_display
from bot.chat.play.days import Days
from bot.chat.play.messages import play_alone
from bot.chat.play.messages.hint import hint_message
from bot.chat.play.messages.nights import HomeGame
from bot.chat.play.messages.play_alone import PlayAlone, offer_message
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.placing import Place
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.reposts import Reposts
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
from bot.sessions.tables.tables import RequestResult, Tables
from bot.store.db.database import Database
from bot.store.location import Location, TableKind
from bot.store.servers import servers

HOME_GAME_MINUTES = 15


@dataclass(frozen=True)
class TableRequests:
    """Slash commands and taps both come here to have something done at a table."""

    db: Database
    tables: Tables
    registry: Registry
    shared: SharedDisplay
    """This answers with a table that the whole channel sees."""
    private: PrivateDisplay
    """This answers with a table that only one person sees."""
    advisor: Advisor
    tips: Tips
    days: Days
    _reposts: Reposts = field(default_factory=Reposts)

    async def deal(
        self, reply: Reply, rules: str | None, stake: Counters | None, *, alone: bool, remark: Text = ""
    ) -> None:
        """Seat someone at the table that they mean, and answer with that table. A `remark` goes above a private table.

        If the shared table is full, they are dealt in at their own table. If it keeps them waiting, they are offered
        their own table.
        """
        origin = reply.origin
        location = self._table_to_deal_at(origin, rules, alone=alone)
        if location.kind.is_in_a_cup:
            await self._deal_in_a_cup(reply, location, stake)
            return
        if not origin.may_post:
            location = origin.own_table
        elif location.kind is TableKind.OWN and not alone:  # They left a hand unfinished there.
            remark = play_alone.STILL_WAITING

        terms = servers.settings(self.db, origin.guild).terms(rules)
        request = c.Enter(origin.person, stake)
        offer = PlayAlone(rules or "", stake or Counters(0))
        try:
            change = self.tables.enter(location, terms, request, insist=bool(rules))
            done = await self._carry_out(reply, location, change, request, remark)
        except Refused as refusal:
            if refusal.way_out is WayOut.ANOTHER_TABLE:
                await self.deal(reply, rules, stake, alone=True, remark=play_alone.FULL)
            else:
                await reply.answer(refusal_message(refusal, offer, can_type=origin.can_type))
            return

        if done and not done.has_cards and location.kind is TableKind.SHARED:
            await reply.answer(offer_message(play_alone.WAITING, replace(offer, gives_up_seat=1)))

    async def play_alone(self, reply: Reply, tap: PlayAlone) -> None:
        """Deal someone in at their own table.

        If they were waiting at the shared table, they give up that seat, which would otherwise hold the others up.
        If their cards have come there meanwhile, they are told to play those instead.
        """
        origin = reply.origin
        view = self.registry.view(origin.here) if tap.gives_up_seat else None
        seat = view.seat(origin.user) if view else None
        if view and seat and seat.seated:
            is_in_the_round = view.stage is Stage.ROUND and (seat.hands or seat is view.dealer)
            if is_in_the_round:
                await reply.answer(note(play_alone.CARDS_CAME), IN_PLACE)
                return
            leave = c.Leave(replace(origin.person, saw=view.version))
            with suppress(Refused):  # Leaving is refused if the cards come at this very moment.
                await self.tables.request(origin.here, leave)
                self.shared.messages.refresh(origin.here)
        await self.deal(reply, tap.rules or None, tap.stake or None, alone=True)

    async def open(self, reply: Reply, terms: Terms) -> None:
        """Open the channel's shared table. Where it may not be posted, offer the person a table of their own."""
        origin = reply.origin
        if origin.may_post:
            await self._carry_out(reply, origin.here, self.tables.open(origin.here, terms, origin.person))
        else:
            why = play_alone.KEPT_PRIVATE if origin.kept_private else play_alone.NOT_HERE
            await reply.answer(offer_message(why, PlayAlone(terms.rules.name)))

    async def show(self, reply: Reply) -> None:
        """Show the table that someone means: in public where that is allowed, unless they prefer another look."""
        origin = reply.origin
        location = meant(self.registry, origin.here, origin.person, Purpose.WATCH)
        has_the_channels_look = origin.reader.look is origin.channel.look
        if origin.may_post and has_the_channels_look and not location.kind.is_private:
            await self.shared.show(reply, location)
        else:
            await self.private.show(reply, location)

    async def submit(self, reply: Reply, request: c.Request, location: Location | None = None) -> None:
        """Carry out a request and answer it. With no `location`, it goes to the table that the person means."""
        location = location or meant(self.registry, reply.origin.here, reply.origin.person)
        await self._carry_out(reply, location, self.tables.request(location, request), request)

    async def ready_to_deal(self, reply: Reply, by: c.Actor, location: Location) -> None:
        """Let the next dealer call for stakes. Anyone else is refused, since the same request would stake for them."""
        if self.registry.has_game(location) and self.registry.require_view(location).next_dealer != by.id:
            raise Refused(phrase("That button is the dealer's. Tap a stake to play."))
        await self.submit(reply, c.Stake(by), location)

    async def home_game(self, reply: Reply, _: HomeGame) -> None:
        """Open a timed table for friends who take turns to deal."""
        usual = servers.settings(self.db, reply.origin.guild).terms()
        together = bool(usual.together)  # They take turns, unless the server has chosen that all play at once.
        terms = dataclasses.replace(usual, rotate=True, minutes=HOME_GAME_MINUTES, together=together)
        await self.open(reply, terms)

    async def hint(self, reply: Reply, by: c.Actor, location: Location | None = None) -> None:
        """Tell someone their best move. With no `location`, the hint is for the table that they mean."""
        location = location or meant(self.registry, reply.origin.here, by)
        try:
            hint = await self.advisor.hint(location, by)
            await reply.answer(hint_message(hint))
        except Refused as refusal:
            if not reply.origin.tapped:
                raise
            await self._refuse(reply, location, refusal)

    async def play_again(self, reply: Reply, location: Location, by: c.Actor) -> None:
        """Start a finished game again. Where the server keeps the bot out, offer the person a table of their own."""
        if reply.origin.welcome:
            limits = servers.settings(self.db, location.guild).table_limits
            await self._carry_out(reply, location, self.tables.play_again(location, limits, by))
        else:
            await reply.answer(offer_message(play_alone.NOT_HERE))

    def _table_to_deal_at(self, origin: Origin, rules: str | None, *, alone: bool) -> Location:
        """Choose the table that `/deal` means. Someone who names a set of rules never means a cup's table."""
        if alone:
            return origin.own_table
        purpose = Purpose.DEAL_OUTSIDE_A_CUP if rules else Purpose.DEAL
        return meant(self.registry, origin.here, origin.person, purpose)

    async def _deal_in_a_cup(self, reply: Reply, location: Location, stake: Counters | None) -> None:
        """Stake on an entrant's next hand, or show them their finished heat and how to pass the time."""
        if self.registry.is_seated(location, reply.origin.user):
            await self.submit(reply, c.Enter(reply.origin.person, stake), location)
        else:
            await self.private.show(reply, location, play_alone.MEANWHILE)

    async def _carry_out(
        self,
        reply: Reply,
        location: Location,
        change: Awaitable[RequestResult],
        request: c.Request | None = None,
        remark: Text = "",
    ) -> RequestResult | None:
        """Await a change to a table, answer with the table, add any private notes, and return what was done.

        A refusal is either answered here, in which case None is returned, or raised for the caller to answer.
        """
        is_newcomer = self.tips.is_newcomer(reply.origin, location)  # This is asked before the change seats them.
        visibility = PUBLIC if location.kind is TableKind.SHARED else PRIVATE
        with reply.preparing(visibility):
            try:
                done = await change
            except Refused as refusal:
                await self._refuse(reply, location, refusal)
                return None
            try:
                await self._answer_with_the_table(reply, location, done, request, remark)
            except failures.REQUEST_ERRORS as error:
                await self._say_that_it_counted(reply, location, error)
        await self._follow_up(reply, location, done, request, is_newcomer=is_newcomer)
        return done

    async def _answer_with_the_table(
        self, reply: Reply, location: Location, done: RequestResult, request: c.Request | None, remark: Text
    ) -> None:
        """Show the changed table. Someone who drew a card that the public table hides gets a private copy too.

        A typed command reposts a shared table at the bottom of its channel, unless that person has done so too often.
        """
        if location.kind.is_private:
            await self.private.show(reply, location, remark)
            return
        may_repost = self._reposts.count_if_allowed(reply.origin, location, done, request)
        place = await self.shared.answer(reply, location, may_repost=may_repost)
        was_only_public = place in (Place.IN_PLACE, Place.AT_THE_BOTTOM)
        if was_only_public and self._drew_a_hidden_card(location, request):
            await self.private.show(reply, location)

    async def _say_that_it_counted(self, reply: Reply, location: Location, error: Exception) -> None:
        """Tell someone whose table could not be shown that their request counted, or they would make it again."""
        failures.report("answer with a table", error, "The bot tries to say that it counted.", reply.origin.guild)
        counted = private_display.COUNTED if location.kind is TableKind.OWN else shared_display.COUNTED
        await reply.answer(note(counted))

    async def _follow_up(
        self, reply: Reply, location: Location, done: RequestResult, request: c.Request | None, *, is_newcomer: bool
    ) -> None:
        """Do what can wait until the table has been shown.

        That is to confirm a finalist's secret stake, give any tips, note the language of a new game, and show the card
        of a finished day.
        """
        origin = reply.origin
        if location.kind is TableKind.FINAL and isinstance(request, c.Stake | c.Enter) and done.earlier:
            await self.shared.confirm_a_stake(reply, location, done.earlier(origin.user), request.amount)
        await self.tips.explain(reply, location, is_newcomer=is_newcomer)
        if done.new_game:
            await audiences.note_language_at_a_table(self.db, origin)
        if isinstance(request, c.Stake) and request.amount and done.earlier:
            await self.tips.explain_the_dealers_stake(reply, done.earlier)
        if isinstance(request, c.Play) and done.earlier:
            await self.tips.review(reply, done.earlier, request, settled=not done.has_cards)
        await self.days.end_if_done(reply, done.dealt_at)

    def _drew_a_hidden_card(self, location: Location, request: c.Request | None) -> bool:
        drew = isinstance(request, c.Play) and request.move not in (Move.STICK, Move.STAND)
        return drew and self.registry.require_view(location).hides_cards

    async def _refuse(self, reply: Reply, location: Location, refusal: Refused) -> None:
        """Answer a refusal with the table or a button where that helps, and otherwise raise the refusal."""
        display = self.private if location.kind.is_private else self.shared
        await display.refuse(reply, location, refusal)
