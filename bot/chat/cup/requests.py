"""What people ask of a cup, and the answers."""

from dataclasses import dataclass, field

from bot.chat.cup.display import CupDisplay
from bot.chat.cup.messages.ending import NO_WEEKLY_CUP, NOT_REMINDED, reminded_message
from bot.chat.cup.messages.entrant import entrant_message, leaving_question, to_the_final
from bot.chat.cup.messages.public import callers_message, cancel_question, controls, cup_message, finished_so_far
from bot.chat.kit.layout import Message
from bot.chat.kit.rate_limit import RateLimit
from bot.chat.kit.replies import IN_PLACE, PUBLIC, Reply
from bot.chat.league import channels
from bot.chat.play.messages.cup_buttons import Back, CupAction, CupTap, Remind
from bot.chat.play.messages.table.buttons import HeatTap
from bot.chat.play.requests import TableRequests
from bot.chat.play.taps import TableTaps
from bot.engine.cup import backing, flow
from bot.engine.cup.state import Cup, CupStage
from bot.engine.refusal import Refused, WayOut
from bot.engine.table.commands import Leave, Renew
from bot.language.phrases import phrase
from bot.sessions.cups.cups import Cups
from bot.sessions.tables.choosing import Purpose, meant
from bot.sessions.tables.registry import Registry
from bot.store.cups import backers, reminders
from bot.store.cups import cups as stored
from bot.store.db.database import Database
from bot.store.people import exclusions
from bot.store.servers import cup_times, servers

CALLS_A_MINUTE = 3


@dataclass(frozen=True)
class CupRequests:
    db: Database
    cups: Cups
    registry: Registry
    display: CupDisplay
    table_requests: TableRequests
    table_taps: TableTaps
    _calls: RateLimit = field(default_factory=lambda: RateLimit(60, CALLS_A_MINUTE))

    async def call(self, reply: Reply, minutes: int, rules: str | None) -> None:
        origin = reply.origin
        if not (cup := self.registry.cups.get(origin.here)):
            self._check_calling(reply)
            terms = servers.settings(self.db, origin.guild).cup_terms(rules)
            with reply.preparing(PUBLIC):
                cup, is_new = await self.cups.call(origin.here, terms, origin.person, self.cups.clock() + minutes * 60)
                if is_new:
                    await self.display.answer(reply, cup)
                    await reply.add(callers_message(cup))
                    return
        message = self.display.message_of(origin.here, cup)
        message.parts_shown = None  # Only an edit finds out that the message has been deleted.
        message.fall_behind()
        message.prompt()
        copy = message.private_copy(phrase("This channel has a cup already:"))
        await reply.answer(Message([*copy.parts, controls(cup) if flow.may_manage(cup, origin.person) else None]))

    async def tap(self, reply: Reply, tap: CupTap) -> None:
        here, by = reply.origin.here, reply.origin.person
        cup = await self.cups.get(here, tap.cup)
        match tap.action:
            case CupAction.JOIN if cup.running:
                await self._show_part(reply, await self.cups.join(here, cup.id, by))
                if not cup.find(by.id):
                    await self.table_requests.tips.welcome_to_a_cup(reply, cup.terms)
            case CupAction.LEAVE if cup.started:
                await self._show_part(reply, cup)
            case CupAction.LEAVE | CupAction.WITHDRAW:
                await self._show_part(reply, await self.cups.leave(here, cup.id, by.id))
            case CupAction.START:
                await self._show_cup(reply, await self.cups.start(here, cup.id, by))
            case CupAction.CANCEL if cup.running and len(cup.entrants) > 1:
                flow.check_cancelling(cup, by)
                await reply.answer(cancel_question(cup), reply.private_place)
            case CupAction.CANCEL | CupAction.CONFIRM:
                await self._show_cup(reply, await self.cups.cancel(here, cup.id, by))
            case _:
                await self._show_part(reply, cup)

    async def back(self, reply: Reply, tap: Back) -> None:
        origin = reply.origin
        cup = await self.cups.get(origin.here, tap.cup)
        if origin.tapped_in_private and not self.cups.takes_backers(origin.here, cup):
            await self._show_part(reply, cup)  # This takes the buttons off.
            raise Refused(backing.TOO_LATE)
        cup = await self.cups.back(origin.here, tap.cup, origin.person, tap.finalist)
        self.display.shared.refresh(origin.here.final(cup.id))
        await self._show_part(reply, cup)

    async def remind(self, reply: Reply, tap: Remind) -> None:
        origin = reply.origin
        if tap.wanted == "no":
            await reminders.undo(self.db, origin.guild, origin.user)
            await reply.answer(NOT_REMINDED, reply.private_place)
            return
        exclusions.check(self.db, origin.guild, origin.user, origin.at)
        starts = cup_times.next_to_call(self.db, origin.guild, self.cups.clock())
        if not starts:
            raise Refused(NO_WEEKLY_CUP)
        await reminders.ask(self.db, origin.guild, origin.user)
        await reply.answer(reminded_message(starts))

    async def tap_in_a_heat(self, reply: Reply, tap: HeatTap) -> None:
        """One that comes after its heat has ended is answered with what came next."""
        found = self.registry.with_id(reply.origin.guild, tap.table)
        try:
            if found and self.registry.has_game(found):
                await self.table_taps.tap(reply, tap)
                return
        except Refused as refusal:
            if refusal.way_out is not WayOut.NEW_GAME:
                raise
        if (cup_id := await stored.latest(self.db, reply.origin.here)) is None:
            raise Refused(stored.GONE, WayOut.ANOTHER_CUP)
        await self._show_part(reply, await self.cups.get(reply.origin.here, cup_id))

    async def leave(self, reply: Reply) -> None:
        """An ordinary table first, since leaving a cup cannot be undone."""
        here, user = reply.origin.here, reply.origin.user
        cup = self.registry.cups.get(here)
        seated = any(self.registry.is_seated(location, user) for location in (here, reply.origin.own_table))
        if seated or not (cup and cup.has_a_chance(user)):
            table = meant(self.registry, here, reply.origin.person, Purpose.LEAVE)
            await self.table_requests.submit(reply, Leave(reply.origin.person), table)
        elif cup.started:
            await reply.answer(leaving_question(cup))
        else:
            await self._show_part(reply, await self.cups.leave(here, cup.id, user))

    def _check_calling(self, reply: Reply) -> None:
        origin = reply.origin
        reply.require_the_bot()
        if not origin.may_post:
            raise Refused(phrase("This server keeps the bot to other channels. Call the cup in one of those."))
        if not channels.lets_the_bot_post(reply.interaction):
            raise Refused(
                phrase("A cup needs the bot to post here. Ask an admin to give it View Channel and Send Messages.")
            )
        if not self._calls.take((origin.guild, origin.user)):
            raise Refused(phrase("You have just called several cups. Try again in a minute."))

    async def _show_cup(self, reply: Reply, cup: Cup) -> None:
        if reply.origin.tapped_in_private:
            await reply.answer(cup_message(cup, self.cups.finished(reply.origin.here, cup)), IN_PLACE)
        else:
            await self.display.answer(reply, cup)

    async def _show_part(self, reply: Reply, cup: Cup) -> None:
        """Someone's own part in it: their heat, the way to the final, or where they stand."""
        origin = reply.origin
        private = self.table_requests.private
        heat = origin.here.heat(cup.id, origin.user)
        if not cup.has_a_chance(origin.user):
            takes_backers = self.cups.takes_backers(origin.here, cup)
            backs = backers.choice_of(self.db, cup.id, origin.user)
            standing = entrant_message(cup, origin.user, takes_backers=takes_backers, backs=backs)
            await reply.answer(standing, reply.private_place)
        elif cup.stage is CupStage.FINAL:
            await self._show_the_final(reply, cup)
        elif self.registry.has_game(heat):
            await self.table_requests.tables.apply_event(heat, Renew())  # They are not silent.
            await private.show(reply, heat)
        elif self.registry.stage(heat):
            await private.show(reply, heat, finished_so_far(cup, self.cups.finished(origin.here, cup)))
        else:
            await private.hold_place(reply, heat, entrant_message(cup, origin.user))

    async def _show_the_final(self, reply: Reply, cup: Cup) -> None:
        if link := await self.table_requests.shared.find_or_show(reply, reply.origin.here.final(cup.id)):
            await reply.answer(to_the_final(link), reply.private_place)
