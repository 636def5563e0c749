"""Taking each request to the right table, the channel's shared one or the person's own, and having it answered."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.chat.kit.layout import note
from bot.chat.kit.rate_limit import RateLimit
from bot.chat.kit.replies import Reply
from bot.chat.play.messages import play_alone
from bot.chat.play.messages.play_alone import PlayAlone, offer_message
from bot.chat.play.messages.refusal import reason, refusal_message
from bot.chat.play.messages.table.buttons import Action, OwnTap, TableTap
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_display import SharedDisplay
from bot.chat.play.tips import Tips
from bot.engine.refusal import Refused, WayOut
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table.state import Stage, Terms
from bot.language.phrases import Text, phrase
from bot.sessions.tables import Tables
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.servers import servers

T = TypeVar("T")
REPEAT_SECONDS = 60
"""Someone who repeats anything but a move this soon changes the table's message where it is."""
_OPENING = "opening"
_COUNTED = phrase("That counted. `/deal alone:True` brings your table back.")


class TableRequests:
    def __init__(
        self, db: Database, tables: Tables, shared_display: SharedDisplay, private: PrivateDisplay, tips: Tips
    ) -> None:
        self._db, self._tables, self._painter, self._private = db, tables, shared_display, private
        self._tutor, self._posts = tips, RateLimit(REPEAT_SECONDS)

    async def deal(self, reply: Reply, rules: str | None, stake: int | None) -> None:
        """A seat at the shared table, and a way to play at once if that gives no cards."""
        if not reply.may_post:
            await self.deal_alone(reply, rules, stake)
            return
        terms = (await servers.settings(self._db, reply.location.guild)).terms(rules)
        try:
            entered = await self._tables.enter(reply.location, terms, c.Enter(reply.actor(), stake), insist=bool(rules))
        except Refused as refusal:
            if refusal.way_out is WayOut.ANOTHER_TABLE:
                await self.deal_alone(reply, rules, stake, play_alone.FULL)
            else:
                await reply.send(refusal_message(refusal, PlayAlone(rules or "", stake or 0)))
            return
        if not entered.new_round:
            self._ration(reply, c.Enter)
        await (self._answer_opening(reply) if entered.new_game else self._painter.answer(reply))
        if not entered.has_cards:
            await reply.send(offer_message(play_alone.WAITING, PlayAlone(rules or "", stake or 0, gives_up_seat=1)))

    async def deal_alone(self, reply: Reply, rules: str | None, stake: int | None, remark: Text = "") -> None:
        reply.may_post = False
        terms = replace((await servers.settings(self._db, reply.location.guild)).terms(rules), solo=True)
        entering = self._tables.enter(reply.own_location, terms, c.Enter(reply.actor(), stake), insist=bool(rules))
        await self._answer_alone(reply, entering, remark)

    async def choose_to_play_alone(self, reply: Reply, tap: PlayAlone) -> None:
        """Taking up an offer gives up a seat that has no cards yet, which would otherwise hold the others up."""
        view = self._tables.view(reply.location) if tap.gives_up_seat else None
        if view and (seat := view.seat(reply.user)) and seat.seated:
            if view.stage is Stage.ROUND and (seat.hands or seat is view.dealer):
                await reply.update(note(play_alone.CARDS_CAME))
                return
            with suppress(Refused):  # The cards came just then.
                await self._tables.apply(reply.location, c.Leave(reply.actor(view.version)))
                self._painter.refresh(reply.location)
        await self.deal_alone(reply, tap.rules or None, tap.stake or None)

    async def open(self, reply: Reply, terms: Terms) -> None:
        if not reply.may_post:
            await reply.send(offer_message(play_alone.NOT_HERE, PlayAlone(terms.rules.name)))
            return
        await self._tables.open(reply.location, terms, reply.actor())
        await self._answer_opening(reply)

    async def close(self, reply: Reply) -> None:
        reply.may_post &= not self._posts.used((reply.location, reply.user, _OPENING))
        self._ration(reply, c.Close)
        await self._carry_out(reply, self.table_here(reply), c.Close(reply.actor()))

    async def show(self, reply: Reply) -> None:
        location = self.table_here(reply)
        for_all = reply.may_post and not location.owner and reply.reader.look is reply.channel.look
        await (self._painter.show(reply) if for_all else self._private.show(reply, location))

    def table_here(self, reply: Reply) -> Location:
        """The channel's game, unless this person has no part in it and is playing at their own table."""
        view = self._tables.view(reply.location)
        if view and view.stage is not Stage.OVER:
            playing_alone = self._tables.has_game(reply.own_location)
            stranger = not (view.seat(reply.user) or reply.may("manage_messages"))
            return reply.own_location if playing_alone and stranger else reply.location
        return self._tables.find(reply.location, reply.user)

    async def request(self, reply: Reply, request: c.Request) -> None:
        """A typed one."""
        location = self._tables.find(reply.location, reply.user)
        if isinstance(request, c.Leave) and not location.owner:
            self._ration(reply, c.Leave)
        await self._carry_out(reply, location, request)

    async def tap(self, reply: Reply, tap: TableTap) -> None:
        try:
            if tap.action == Action.CARDS:
                await self._private.show(reply, reply.location)
            elif tap.action == Action.AGAIN:
                await self._play_again(reply, tap)
            else:
                await self._carry_out(reply, reply.location, tap.request(reply.actor(tap.saw)))
        except Refused:
            self._painter.wake(reply.location)  # The tap may have been wrong because the message is behind.
            raise

    async def tap_alone(self, reply: Reply, tap: OwnTap) -> None:
        view = self._tables.view(reply.own_location)
        going_on = self._tables.has_game(reply.own_location)
        if view and going_on and view.version.table == tap.table:
            await self._carry_out(reply, reply.own_location, tap.request(reply.actor(tap.saw)))
        elif tap.action == Action.READY and not going_on:
            await self.deal_alone(reply, view.terms.rules.name if view else None, tap.amount)
        else:
            await self.catch_up_alone(reply, play_alone.EARLIER)

    async def catch_up_alone(self, reply: Reply, remark: Text) -> None:
        """Answer a tap that did nothing by bringing its message up to date, since nothing else may be able to."""
        if not self._tables.has_game(reply.own_location):
            await reply.update(offer_message(play_alone.CLOSED))
        else:
            await self._private.show(reply, reply.own_location, remark)

    async def _play_again(self, reply: Reply, tap: TableTap) -> None:
        settings = await servers.settings(self._db, reply.location.guild)
        if not settings.welcomes(*reply.channels):
            await reply.send(offer_message(play_alone.NOT_HERE))
            return
        await self._tables.play_again(reply.location, settings.limits, reply.actor(tap.saw))
        await self._answer_opening(reply)

    async def _carry_out(self, reply: Reply, location: Location, request: c.Request) -> None:
        if location.owner:
            reply.may_post = False
            earlier = await self._answer_alone(reply, self._tables.apply(location, request))
            await self._tutor.review(reply, earlier, request)
            return
        earlier = await self._tables.apply(location, request)
        in_public = not reply.clicked_in_private and (reply.clicked or reply.may_post)
        await self._painter.answer(reply)
        drew = isinstance(request, c.Play) and request.move not in (Move.STICK, Move.STAND)
        if drew and in_public and self._tables.keeps_secrets(location):
            await self._private.show(reply, location)
        await self._tutor.review(reply, earlier, request)

    def _ration(self, reply: Reply, kind: object) -> None:
        reply.may_post = reply.may_post and self._posts.take((reply.location, reply.user, kind))

    async def _answer_opening(self, reply: Reply) -> None:
        self._ration(reply, _OPENING)
        await self._painter.answer(reply)

    async def _answer_alone(self, reply: Reply, change: Awaitable[T], remark: Text = "") -> T | None:
        """A refusal comes with the table, if there is one."""
        done = None
        try:
            done = await change
            reply.counted = _COUNTED
        except Refused as refusal:
            if not self._tables.has_game(reply.own_location):
                raise
            remark = reason(refusal)
        await self._private.show(reply, reply.own_location, remark)
        return done
