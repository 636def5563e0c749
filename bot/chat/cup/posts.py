"""A cup's one-off posts: the mentions at its start and before its final, and its podium."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat import audiences
from bot.chat.cup.messages.calls import finalists_call, start_call
from bot.chat.cup.messages.ending import Ending, ending_message
from bot.chat.kit import failures
from bot.chat.kit.deliveries import Delivery, for_an_hour
from bot.chat.kit.layout import Message
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rendering import Rendered, only, render
from bot.chat.kit.sent import SentMessage, channel_at, has_the_bot
from bot.chat.play.shared_messages import SharedMessages
from bot.engine.cup import leads
from bot.engine.cup.leads import Victory
from bot.engine.cup.state import Cup, CupStage
from bot.engine.table.commands import Renew
from bot.sessions.cups.cups import Cups
from bot.sessions.sight import ALWAYS, loop_now
from bot.store.cups import backers, postings
from bot.store.cups import cups as stored
from bot.store.location import Location
from bot.store.people import nights
from bot.store.servers import cup_times

MENTIONS_A_MESSAGE = 100
_HOLDING_SECONDS = 15 * 60
"""A first heat waits this long at most for its entrants to be mentioned."""
_PODIUM_SECONDS = 24 * 60 * 60
"""A podium that could not be posted this long after its cup began is no longer news."""


@dataclass
class CupPosts:
    outbox: Outbox
    cups: Cups
    shared: SharedMessages
    _called_at: dict[int, float] = field(default_factory=dict)
    """This has the time by the event loop at which each cup's start was called, or by which it will have been."""

    def start_called_since(self, cup: Cup) -> float | None:
        """Return since when a first heat's entrants have known of it, or None if they have yet to be mentioned."""
        called_at = self._called_at.get(cup.id, ALWAYS)
        return called_at if called_at <= loop_now() else None

    def match_the_stage(self, here: Location, cup: Cup) -> None:
        """Post or tidy away what a cup's new stage calls for. The finalists are called once their table is up."""
        if _is_in_its_first_heat(cup):
            if cup.early_entrants:
                self._called_at[cup.id] = loop_now() + _HOLDING_SECONDS
                is_of_use = partial(self._is_at_the_start, here, cup.id)
                self._deliver("mention a cup's entrants", here, cup, self._call_the_entrants, is_of_use)
            return
        self._called_at.pop(cup.id, None)
        self._tidy(here, cup)
        if cup.winners:
            self._deliver("post a cup's podium", here, cup, self._post_the_end, lambda: True)

    def call_the_finalists(self, here: Location, cup: Cup) -> None:
        is_of_use = partial(self.cups.tables.registry.has_game, here.final(cup.id))
        self._deliver("mention a cup's finalists", here, cup, self._call_the_finalists, is_of_use)

    def close_backing_if_due(self, here: Location, cup: Cup) -> None:
        if postings.of(self.cups.db, cup.id).finalists_call and not self.cups.takes_backers(here, cup):
            self._deliver("close a cup's backing", here, cup, self._remove_the_backing_buttons, for_an_hour())

    def _tidy(self, here: Location, cup: Cup) -> None:
        if postings.start_calls(self.cups.db, cup.id):
            self._deliver("delete a cup's mentions", here, cup, self._delete_the_start_calls, for_an_hour())
        self.close_backing_if_due(here, cup)

    def _deliver(
        self,
        what: str,
        here: Location,
        cup: Cup,
        send: Callable[[Location, Cup], Awaitable[None]],
        is_of_use: Callable[[], bool],
    ) -> None:
        async def send_for_the_latest() -> None:
            await self.outbox.client.wait_until_ready()  # Until then, it is not known which servers the bot is in.
            await send(here, await self.cups.get(here, cup.id))

        self.outbox.deliveries.start(Delivery(what, here.guild, send_for_the_latest, is_of_use, cup.id))

    def _is_at_the_start(self, here: Location, cup_id: int) -> bool:
        cup = self.cups.tables.registry.cups.get(here)
        return cup is not None and cup.id == cup_id and _is_in_its_first_heat(cup)

    async def _call_the_entrants(self, here: Location, cup: Cup) -> None:
        """Mention those who joined early. A heat waits for that, unless Discord refuses it."""
        posted = postings.start_calls(self.cups.db, cup.id)
        try:
            for number, first in enumerate(range(0, len(cup.early_entrants), MENTIONS_A_MESSAGE)):
                hundred = cup.early_entrants[first : first + MENTIONS_A_MESSAGE]
                users = [one.id for one in hundred if not one.withdrawn]
                if users and number not in posted:
                    message = await self._post(here, start_call(cup, users), users, f"{cup.code}.start{number}")
                    await postings.note_start_call(self.cups.db, cup.id, number, message)
        except discord.HTTPException as error:
            if not failures.may_pass(error):
                self._note_called(cup)
            raise
        finally:
            if not self._is_at_the_start(here, cup.id):  # The heat ended while they were being posted.
                self._tidy(here, await self.cups.get(here, cup.id))
        self._note_called(cup)

    def _note_called(self, cup: Cup) -> None:
        if cup.id in self._called_at:
            self._called_at[cup.id] = min(self._called_at[cup.id], loop_now())

    async def _delete_the_start_calls(self, here: Location, cup: Cup) -> None:
        for number, message in postings.start_calls(self.cups.db, cup.id).items():
            await SentMessage(message, channel_at(self.outbox.client, here)).delete()
            await postings.note_start_call_deleted(self.cups.db, cup.id, number)

    async def _call_the_finalists(self, here: Location, cup: Cup) -> None:
        if postings.of(self.cups.db, cup.id).finalists_called:
            return
        takes_backers = self.cups.takes_backers(here, cup)
        finalists = [one.id for one in cup.finalists_left if one.id > 0]
        call = await self._post(here, finalists_call(cup, takes_backers=takes_backers), finalists, f"{cup.code}.final")
        await postings.note_finalists_call(self.cups.db, cup.id, call if takes_backers else None)
        final = self.cups.tables.registry.view(here.final(cup.id))
        if final and not final.rounds:  # The wait for the first stakes runs from the mention.
            await self.cups.tables.apply_event(here.final(cup.id), Renew())
        self.close_backing_if_due(here, await self.cups.get(here, cup.id))

    async def _remove_the_backing_buttons(self, here: Location, cup: Cup) -> None:
        channel = channel_at(self.outbox.client, here)
        if (call := postings.of(self.cups.db, cup.id).finalists_call) and has_the_bot(channel):
            language = audiences.channel_in(self.cups.db, here.guild).language
            with failures.unless_deleted():
                await SentMessage(call, channel).edit(await render(finalists_call(cup, takes_backers=False), language))
        await postings.note_finalists_call(self.cups.db, cup.id, None)

    async def _post_the_end(self, here: Location, cup: Cup) -> None:
        db = self.cups.db
        if postings.of(db, cup.id).end_posted:
            return
        is_news = self.cups.clock() < cup.since + _PODIUM_SECONDS
        if is_news and has_the_bot(channel_at(self.outbox.client, here)):
            if table := self.shared.get(here.final(cup.id)):
                await table.update()  # The last cards come before their outcome.
            winners = [place for place, one in enumerate(cup.finalists) if one in cup.winners]
            next_cup = cup_times.next_to_call(db, here.guild, self.cups.clock())
            night = nights.news_of(db, here.guild, cup.code, (one.id for one in cup.finalists))
            ending = Ending(cup, await self._victory(cup), await backers.names(db, cup.id, winners), next_cup, night)
            message = ending_message(ending, audiences.channel_in(db, here.guild).look)
            with failures.unless_deleted():
                await self._post(here, message, ending.mentioned, f"{cup.code}.end")
        await postings.note_end_posted(db, cup.id)

    async def _victory(self, cup: Cup) -> Victory | None:
        """Tell how a final was won, unless the tale would turn on someone who left or was absent."""
        hands = await stored.hands_of_the_final(self.cups.db, cup.id)
        could_win = {one.id for one in cup.finalists_left if not one.absent}
        if not hands or len(cup.winners) != 1 or len(could_win) < 2:
            return None
        (winner,) = cup.winners
        among_them = [{user: net for user, net in hand.items() if user in could_win} for hand in hands]
        victory = leads.victory(winner.id, among_them)
        return victory if victory == leads.victory(winner.id, hands) else None

    async def _post(self, here: Location, message: Message, mentioned: Iterable[int], nonce: str) -> int:
        """Post a message and return its id. The nonce keeps it from being posted twice across a crash."""
        channel = channel_at(self.outbox.client, here)

        async def send(view: Rendered) -> discord.Message:
            return await channel.send(**view.as_post(), allowed_mentions=only(mentioned), nonce=nonce)

        audience = audiences.channel_in(self.cups.db, here.guild)
        posted = await self.outbox.uploads.send(message, audience, send, can_wait=True)
        return posted.id


def _is_in_its_first_heat(cup: Cup) -> bool:
    return cup.stage is CupStage.HEATS and cup.heat == 1
