"""This module carries out what people ask of a cup, and answers them."""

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
"""One person may call this many cups a minute in a server."""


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
        """Call a cup that starts in so many minutes. If the channel has a cup already, show that cup in private."""
        origin = reply.origin
        cup = self.registry.cups.get(origin.here)
        if not cup:
            self._require_a_place_for_a_cup(reply)
            if not self._calls.take((origin.guild, origin.user)):
                raise Refused(phrase("You have just called several cups. Try again in a minute."))
            terms = servers.settings(self.db, origin.guild).cup_terms(rules)
            starts_at = self.cups.clock() + minutes * 60
            with reply.preparing(PUBLIC):
                cup, is_new = await self.cups.call(origin.here, terms, origin.person, starts_at)
                if is_new:  # Otherwise, another cup was called here at the same moment.
                    await self.display.answer(reply, cup)
                    await reply.add(callers_message(cup))
                    return
        await self._show_the_existing_cup(reply, cup)

    async def tap(self, reply: Reply, tap: CupTap) -> None:
        """Do what a cup's button asks. A button that changes nothing shows the person their own part in the cup."""
        here = reply.origin.here
        person = reply.origin.person
        cup = await self.cups.get(here, tap.cup)
        match tap.action:
            case CupAction.JOIN if cup.running:
                was_in_already = cup.find(person.id) is not None
                cup = await self.cups.join(here, cup.id, person)
                await self._show_their_part(reply, cup)
                if not was_in_already:
                    await self.table_requests.tips.welcome_to_a_cup(reply, cup.terms)
            case CupAction.LEAVE if cup.started:  # The button is from before the start, when leaving could be undone.
                await self._show_their_part(reply, cup)
            case CupAction.LEAVE | CupAction.WITHDRAW:
                cup = await self.cups.leave(here, cup.id, person.id)
                await self._show_their_part(reply, cup)
            case CupAction.START:
                cup = await self.cups.start(here, cup.id, person)
                await self._show_cup(reply, cup)
            case CupAction.CANCEL if cup.running and len(cup.entrants) > 1:
                flow.check_cancelling(cup, person)
                await reply.answer(cancel_question(cup), reply.private_place)
            case CupAction.CANCEL | CupAction.CONFIRM:
                cup = await self.cups.cancel(here, cup.id, person)
                await self._show_cup(reply, cup)
            case _:
                await self._show_their_part(reply, cup)

    async def back(self, reply: Reply, tap: Back) -> None:
        """Record which finalist someone backs, or that they back nobody, and update the count on the final's table."""
        origin = reply.origin
        cup = await self.cups.get(origin.here, tap.cup)
        if origin.tapped_in_private and not self.cups.takes_backers(origin.here, cup):
            await self._show_their_part(reply, cup)  # This takes the buttons off.
            raise Refused(backing.TOO_LATE)
        cup = await self.cups.back(origin.here, tap.cup, origin.person, tap.finalist)
        self.display.shared.refresh(origin.here.final(cup.id))
        await self._show_their_part(reply, cup)

    async def remind(self, reply: Reply, tap: Remind) -> None:
        """Put someone on the list to be mentioned before the next weekly cup, or take them off that list."""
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
        """Pass a tap on to its heat's table. If that heat has ended, show the person what came next in the cup."""
        origin = reply.origin
        heat = self.registry.with_id(origin.guild, tap.table)
        if heat and self.registry.has_game(heat):
            try:
                await self.table_taps.tap(reply, tap)
                return
            except Refused as refusal:
                ended_just_now = refusal.way_out is WayOut.NEW_GAME
                if not ended_just_now:
                    raise
        cup_id = await stored.latest(self.db, origin.here)
        if cup_id is None:
            raise Refused(stored.GONE, WayOut.ANOTHER_CUP)
        cup = await self.cups.get(origin.here, cup_id)
        await self._show_their_part(reply, cup)

    async def leave(self, reply: Reply) -> None:
        """Take someone away from their ordinary table, or else out of the channel's cup.

        Leaving a cup that has started cannot be undone, so a table comes first, and the cup asks for confirmation.
        """
        origin = reply.origin
        cup = self.registry.cups.get(origin.here)
        ordinary_tables = (origin.here, origin.own_table)
        is_seated = any(self.registry.is_seated(location, origin.user) for location in ordinary_tables)
        if is_seated or not cup or not cup.has_a_chance(origin.user):
            table = meant(self.registry, origin.here, origin.person, Purpose.LEAVE)
            await self.table_requests.submit(reply, Leave(origin.person), table)
        elif cup.started:
            await reply.answer(leaving_question(cup))
        else:
            cup = await self.cups.leave(origin.here, cup.id, origin.user)
            await self._show_their_part(reply, cup)

    def _require_a_place_for_a_cup(self, reply: Reply) -> None:
        """Refuse unless the bot is in the server, and both may and can post in this channel."""
        reply.require_the_bot()
        if not reply.origin.may_post:
            raise Refused(phrase("This server keeps the bot to other channels. Call the cup in one of those."))
        if not channels.lets_the_bot_post(reply.interaction):
            raise Refused(
                phrase("A cup needs the bot to post here. Ask an admin to give it View Channel and Send Messages.")
            )

    async def _show_the_existing_cup(self, reply: Reply, cup: Cup) -> None:
        """Answer with a private copy of the channel's cup, and post its public message again if that was deleted."""
        origin = reply.origin
        message = self.display.message_of(origin.here, cup)
        message.parts_shown = None  # This forces an edit, and only an edit finds out that the message has been deleted.
        message.fall_behind()
        message.prompt()
        copy = message.private_copy(phrase("This channel has a cup already:"))
        buttons = controls(cup) if flow.may_manage(cup, origin.person) else None
        await reply.answer(Message([*copy.parts, buttons]))

    async def _show_cup(self, reply: Reply, cup: Cup) -> None:
        """Answer a tap by showing the whole cup in the tapped message, whether that is private or public."""
        if reply.origin.tapped_in_private:
            await reply.answer(cup_message(cup, self.cups.finished(reply.origin.here, cup)), IN_PLACE)
        else:
            await self.display.answer(reply, cup)

    async def _show_their_part(self, reply: Reply, cup: Cup) -> None:
        """Show someone their own part in a cup: where they stand, the way to the final, their heat, or the wait."""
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
            await self.table_requests.tables.apply_event(heat, Renew())  # They are here, so their wait starts afresh.
            await private.show(reply, heat)
        elif self.registry.stage(heat):  # They have finished this heat, and are waiting for the others.
            await private.show(reply, heat, finished_so_far(cup, self.cups.finished(origin.here, cup)))
        else:
            await private.hold_place(reply, heat, entrant_message(cup, origin.user))

    async def _show_the_final(self, reply: Reply, cup: Cup) -> None:
        """Answer with a link to the final's table, or with the table itself if the bot could not post it."""
        link = await self.table_requests.shared.find_or_show(reply, reply.origin.here.final(cup.id))
        if link:
            await reply.answer(to_the_final(link), reply.private_place)
