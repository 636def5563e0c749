"""Taking each request to the right table, the channel's shared one or the person's own, and having it answered."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace

from bot.chat.kit.ration import Ration
from bot.chat.kit.replies import Reply
from bot.chat.live.painter import Painter
from bot.chat.live.private_tables import PrivateTables
from bot.chat.messages import play_alone
from bot.chat.messages.play_alone import PlayAlone, offer_message
from bot.chat.messages.refusal import reason, refusal_message
from bot.chat.messages.table_buttons import Action, OwnTap, TableTap
from bot.engine.refusal import Refused, WayOut
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table.state import Stage, Terms
from bot.phrases import Text, phrase
from bot.place import Place
from bot.sessions.tables import Tables
from bot.store import servers
from bot.store.database import Database

REOPENING_SECONDS = 60
"""For so long after opening a table, someone's opening and closing adds no message to that channel."""
_COUNTED = phrase("That counted. `/deal alone:True` brings your table back.")


class Floor:
    def __init__(self, db: Database, tables: Tables, painter: Painter, private: PrivateTables) -> None:
        self._db, self._tables, self._painter, self._private = db, tables, painter, private
        self._openings = Ration(REOPENING_SECONDS)

    async def deal(self, reply: Reply, rules: str | None, stake: int | None) -> None:
        """A seat at the shared table, and a way to play at once if that gives no cards."""
        if not reply.may_post:
            await self.deal_alone(reply, rules, stake)
            return
        terms = (await servers.settings(self._db, reply.place.guild)).terms(rules)
        alone = PlayAlone(rules or "", stake or 0)
        try:
            entered = await self._tables.enter(reply.place, terms, c.Enter(reply.actor(), stake), insist=bool(rules))
        except Refused as refusal:
            if refusal.way_out is WayOut.ANOTHER_TABLE:
                await self.deal_alone(reply, rules, stake, play_alone.FULL)
            else:
                await reply.send(refusal_message(refusal, alone))
            return
        await (self._answer_opening(reply) if entered.new_game else self._painter.answer(reply))
        if not entered.has_cards:
            await reply.send(offer_message(play_alone.WAITING, alone))

    async def deal_alone(self, reply: Reply, rules: str | None, stake: int | None, remark: Text = "") -> None:
        reply.may_post = False
        terms = replace((await servers.settings(self._db, reply.place.guild)).terms(rules), solo=True)
        entering = self._tables.enter(reply.own_place, terms, c.Enter(reply.actor(), stake), insist=bool(rules))
        await self._answer_alone(reply, entering, remark)

    async def choose_to_play_alone(self, reply: Reply, tap: PlayAlone) -> None:
        """It gives up a seat that has no cards yet, which would otherwise be dealt in and hold the others up."""
        await self.deal_alone(reply, tap.rules or None, tap.stake or None)
        view = self._tables.view(reply.place)
        seat = view and view.seat(reply.user)
        if (
            view
            and seat
            and seat.next_stake is not None
            and not (view.stage is Stage.ROUND and (seat.hands or seat is view.dealer))
        ):
            with suppress(Refused):  # The cards came just then.
                await self._tables.apply(reply.place, c.Leave(reply.actor(view.version)))
                self._painter.refresh(reply.place)

    async def open(self, reply: Reply, terms: Terms) -> None:
        if not reply.may_post:
            await reply.send(offer_message(play_alone.NOT_HERE, PlayAlone(terms.rules.name)))
            return
        await self._tables.open(reply.place, terms, reply.actor())
        await self._answer_opening(reply)

    async def close(self, reply: Reply) -> None:
        reply.may_post &= not self._openings.used((reply.place, reply.user))
        await self._carry_out(reply, self.table_here(reply), c.Close(reply.actor()))

    async def show(self, reply: Reply) -> None:
        place = self.table_here(reply)
        await (self._painter.show(reply) if reply.may_post and not place.owner else self._private.show(reply, place))

    def table_here(self, reply: Reply) -> Place:
        """The channel's game if one is going on, whoever it is waiting for."""
        going_on = self._tables.stage(reply.place) not in (None, Stage.OVER)
        return reply.place if going_on else self._tables.find(reply.place, reply.user)

    async def request(self, reply: Reply, request: c.Request) -> None:
        """A typed one."""
        await self._carry_out(reply, self._tables.find(reply.place, reply.user), request)

    async def tap(self, reply: Reply, tap: TableTap) -> None:
        try:
            if tap.action == Action.CARDS:
                await self._private.show(reply, reply.place)
            elif tap.action == Action.AGAIN:
                await self._play_again(reply, tap)
            else:
                await self._carry_out(reply, reply.place, tap.request(reply.actor(tap.saw)))
        except Refused:
            self._painter.wake(reply.place)  # The tap may have been wrong because the message is behind.
            raise

    async def tap_alone(self, reply: Reply, tap: OwnTap) -> None:
        view = self._tables.view(reply.own_place)
        if view and view.stage is not Stage.OVER and tap.action != Action.AGAIN:
            await self._carry_out(reply, reply.own_place, tap.request(reply.actor(tap.saw)))
        elif tap.action in (Action.READY, Action.AGAIN):
            await self.deal_alone(reply, view.terms.rules.name if view else None, tap.amount)
        else:
            await reply.update(offer_message(play_alone.CLOSED))

    async def _play_again(self, reply: Reply, tap: TableTap) -> None:
        settings = await servers.settings(self._db, reply.place.guild)
        if not settings.welcomes(*reply.channels):
            await reply.send(offer_message(play_alone.NOT_HERE))
            return
        await self._tables.play_again(reply.place, settings.limits, reply.actor(tap.saw))
        await self._answer_opening(reply)

    async def _carry_out(self, reply: Reply, place: Place, request: c.Request) -> None:
        if place.owner:
            reply.may_post = False
            await self._answer_alone(reply, self._tables.apply(place, request))
            return
        await self._tables.apply(place, request)
        in_public = not reply.clicked_in_private and (reply.clicked or reply.may_post)
        await self._painter.answer(reply)
        drew = isinstance(request, c.Play) and request.move not in (Move.STICK, Move.STAND)
        if drew and in_public and self._tables.keeps_secrets(place):
            await self._private.show(reply, place)

    async def _answer_opening(self, reply: Reply) -> None:
        reply.may_post &= self._openings.take((reply.place, reply.user))
        await self._painter.answer(reply)

    async def _answer_alone(self, reply: Reply, change: Awaitable[object], remark: Text = "") -> None:
        """A refusal comes with the table, since nothing else may be able to bring that up to date."""
        try:
            await change
            reply.counted = _COUNTED
        except Refused as refusal:
            if self._tables.stage(reply.own_place) in (None, Stage.OVER):
                raise
            remark = reason(refusal)
        await self._private.show(reply, reply.own_place, remark)
