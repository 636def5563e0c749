"""Taking each request to its table, the channel's shared one or the person's own, and having it answered."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.layout import note
from bot.chat.kit.origin import Origin
from bot.chat.kit.rate_limit import RateLimit
from bot.chat.kit.replies import IN_PLACE, PRIVATE, PUBLIC, Reply, Visibility
from bot.chat.play.days import Days
from bot.chat.play.display import Display
from bot.chat.play.messages import play_alone
from bot.chat.play.messages.hint import hint_message
from bot.chat.play.messages.play_alone import PlayAlone, offer_message
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.messages.standings import standings_message
from bot.chat.play.messages.table.buttons import Action, TableTap, game_over_message
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_display import SharedDisplay
from bot.chat.play.tips import Tips
from bot.engine.amounts import Counters
from bot.engine.refusal import Refused, WayOut
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table.state import Stage
from bot.engine.table.terms import Terms
from bot.language.phrases import Text
from bot.sessions.advisor import Advisor
from bot.sessions.tables.registry import Registry
from bot.sessions.tables.tables import Done, Tables
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.servers import servers

REPEAT_SECONDS = 60
"""Someone who repeats anything but a move this soon changes the table's message where it is."""
_OPENING = "opening"
MOVES_A_MINUTE = 6
"""So many of someone's typed moves and deals bring the table down."""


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
    _posts: RateLimit = field(default_factory=lambda: RateLimit(REPEAT_SECONDS))
    _moves: RateLimit = field(default_factory=lambda: RateLimit(REPEAT_SECONDS, MOVES_A_MINUTE))

    async def deal(
        self, reply: Reply, rules: str | None, stake: Counters | None, *, alone: bool, remark: Text = ""
    ) -> None:
        """A seat, and a way to play at once if the shared table gives no cards."""
        origin, offer = reply.origin, PlayAlone(rules or "", stake or Counters(0))
        if not (alone or rules) and await self._deal_in_the_cup(reply, stake):
            return
        location = origin.own_table if alone or not origin.may_post else origin.here
        if not location.owner and self.registry.hand_waits_elsewhere(location, origin.user):
            location, remark = origin.own_table, play_alone.STILL_WAITING
        terms, request = servers.settings(self.db, origin.guild).terms(rules), c.Enter(origin.person, stake)
        try:
            entering = self.tables.enter(location, terms, request, insist=bool(rules))
            done = await self._carry_out(reply, location, entering, request, remark)
        except Refused as refusal:
            if refusal.way_out is WayOut.ANOTHER_TABLE:
                await self.deal(reply, rules, stake, alone=True, remark=play_alone.FULL)
            else:
                await reply.answer(refusal_message(refusal, offer))
        else:
            if done and not (done.has_cards or location.owner):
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
                self.shared.updates.refresh(origin.here)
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
        origin, location = reply.origin, self.game_here(reply.origin)
        for_all = origin.may_post and not location.owner and origin.reader.look is origin.channel.look
        await (self.shared if for_all else self.private).show(reply, location)

    def game_here(self, origin: Origin) -> Location:
        """Their cup's table before an ordinary one. A final is anyone's, if the channel has no other game."""
        cup = self.registry.cups.get(origin.here)
        if in_cup := self.registry.cup_table(origin.here, origin.user):
            return in_cup
        if cup and self.registry.has_game(origin.here.in_cup(cup.id)) and not self.registry.has_game(origin.here):
            return origin.here.in_cup(cup.id)
        return self.ordinary_game_here(origin)

    def ordinary_game_here(self, origin: Origin) -> Location:
        """The channel's, unless this person has no part in it and is playing at their own table."""
        if (view := self.registry.view(origin.here)) and view.stage is not Stage.OVER:
            stranger = not (view.seat(origin.user) or origin.person.moderator)
            return origin.own_table if stranger and self.registry.has_game(origin.own_table) else origin.here
        return self.registry.meant(origin.here, origin.user)

    async def make(self, reply: Reply, request: c.Request, location: Location | None = None) -> None:
        """By default, at the table that its person means."""
        location = location or self.registry.meant(reply.origin.here, reply.origin.user)
        await self._carry_out(reply, location, self.tables.request(location, request), request)

    async def tap(self, reply: Reply, tap: TableTap) -> None:
        origin, by = reply.origin, replace(reply.origin.person, saw=c.Version(tap.table, tap.version))
        found = self.registry.with_id(origin.guild, tap.table)
        if tap.kind == "own" and not (found and self.registry.has_game(found)):
            await self._tap_at_a_closed_table(reply, tap)
            return
        if tap.kind == "table" and not (found or origin.venue.has_bot or origin.tapped_in_private):
            await self._tap_at_a_table_that_is_gone(reply, tap)
            return
        # An own table follows its owner from channel to channel. Where a shared one is gone, its channel refuses.
        location = origin.here.in_cup(found.cup, origin.user) if found and found.owner else found or origin.here
        if found and not found.owner:
            await self.shared.take_up_tap(reply, found)
            if not (origin.venue.has_bot or origin.may_post or origin.kept_private):
                await self.tables.happen(found, c.Withdraw())  # Only a tap tells the bot which channel a thread is in.
        if tap.action == Action.SCORES:
            await reply.answer(standings_message(self.registry.view_with_standings(location), with_the_week=True))
        elif tap.action == Action.CARDS:
            await self.private.show(reply, location)
        elif tap.action == Action.HINT:
            await self.hint(reply, by, location)
        elif tap.action != Action.AGAIN:
            await self.make(reply, tap.request(by), location)
        else:
            await self._play_again(reply, location, by)

    async def hint(self, reply: Reply, by: c.Actor, location: Location | None = None) -> None:
        location = location or self.registry.meant(reply.origin.here, by.id)
        try:
            await reply.answer(hint_message(await self.advisor.hint(location, by)))
        except Refused as refusal:
            if not reply.origin.tapped:
                raise
            await self._display(location).refuse(reply, location, refusal)

    async def _deal_in_the_cup(self, reply: Reply, stake: Counters | None) -> bool:
        """False for someone who is not playing one. A deal too many in a heat must not start a ranked game."""
        here, user = reply.origin.here, reply.origin.user
        if table := self.registry.cup_table(here, user):
            await self.make(reply, c.Enter(reply.origin.person, stake), table)
            return True
        if (heat := self.registry.finished_heat(here, user)) and not self.registry.is_seated(here, user):
            await self.private.show(reply, heat, play_alone.MEANWHILE)
            return True
        return False

    async def _tap_at_a_closed_table(self, reply: Reply, tap: TableTap) -> None:
        """An own table's message is brought up to date by any tap, since nothing else may be able to."""
        own = reply.origin.own_table
        if self.registry.has_game(own):
            await self.private.show(reply, own, play_alone.EARLIER)
        elif tap.action == Action.READY:
            last = self.registry.view(own)
            await self.deal(reply, last.terms.rules.name if last else None, tap.amount, alone=True)
        else:
            await reply.answer(offer_message(play_alone.CLOSED), IN_PLACE)

    async def _tap_at_a_table_that_is_gone(self, reply: Reply, tap: TableTap) -> None:
        """Whoever tapped may have no way to type `/deal`."""
        origin, stage = reply.origin, self.registry.stage(reply.origin.here)
        if stage is Stage.OVER and tap.action == Action.AGAIN:
            await self._play_again(reply, origin.here, origin.person)
        elif stage:
            await self.shared.answer(reply, origin.here, PUBLIC)
        elif tap.action in (Action.READY, Action.JOIN, Action.AGAIN):
            await self.deal(reply, None, tap.amount, alone=False)
        else:
            await reply.answer(game_over_message(tap), IN_PLACE)

    async def _play_again(self, reply: Reply, location: Location, by: c.Actor) -> None:
        if reply.origin.may_post or reply.origin.kept_private:
            limits = servers.settings(self.db, location.guild).limits
            await self._carry_out(reply, location, self.tables.play_again(location, limits, by))
        else:
            await reply.answer(offer_message(play_alone.NOT_HERE))

    async def _carry_out(
        self,
        reply: Reply,
        location: Location,
        change: Awaitable[Done],
        request: c.Request | None = None,
        remark: Text = "",
    ) -> Done | None:
        """None if it was refused, and that has been answered."""
        origin, display = reply.origin, self._display(location)
        is_new = self.tips.is_new(origin, location)
        if not (origin.venue.has_bot or self.shared.updates.in_view(location)):
            await self.tables.happen(location, c.Renew())
        with reply.preparing(PRIVATE if location.owner or location.cup else PUBLIC):
            try:
                done = await change
            except Refused as refusal:
                await display.refuse(reply, location, refusal)
                return None
            try:
                await display.answer(
                    reply, location, shown := self._visibility(origin, location, done, request), remark
                )
                if self._drew_a_hidden_card(origin, location, request, shown):
                    await self.private.show(reply, location)
            except failures.REQUEST_ERRORS as error:
                failures.report("answer with a table", error, "The player is told that the move counted.", origin.guild)
                await reply.answer(note((self.shared if location.cup else display).COUNTED))
        if is_new:
            await self.tips.welcome(reply, location)
        if done.new_game:
            await audiences.note_language_at_a_table(self.db, origin)
        if isinstance(request, c.Play) and done.earlier:
            await self.tips.review(reply, done.earlier, request)
        await self.days.end_if_done(reply, done.dealt_at)
        return done

    def _visibility(self, origin: Origin, location: Location, done: Done, request: c.Request | None) -> Visibility:
        """Whether the table comes to the bottom of the channel, or changes where it is."""
        who = location, origin.user
        if location.owner or not origin.may_post or (origin.tapped and not done.new_game):
            return IN_PLACE
        if location.cup and isinstance(request, c.Enter):  # Anyone can read the options of a public answer's command.
            return IN_PLACE
        if isinstance(request, c.Close) and self._posts.used((who, _OPENING)):
            return IN_PLACE
        if isinstance(request, c.Play) or (isinstance(request, c.Enter) and done.new_round and not done.new_game):
            return PUBLIC if self._moves.take(who) else IN_PLACE
        return PUBLIC if self._posts.take((who, _OPENING if done.new_game else type(request).__name__)) else IN_PLACE

    def _drew_a_hidden_card(
        self, origin: Origin, location: Location, request: c.Request | None, shown: Visibility
    ) -> bool:
        """One that the answer did not show, being for the whole channel."""
        drew = isinstance(request, c.Play) and request.move not in (Move.STICK, Move.STAND)
        in_public = not (location.owner or origin.tapped_in_private) and (shown is PUBLIC or bool(origin.tapped))
        return drew and in_public and self.registry.require_view(location).hides_cards

    def _display(self, location: Location) -> Display:
        return self.private if location.owner else self.shared
