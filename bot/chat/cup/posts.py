"""This module makes a cup's one-off posts: the mentions at its start and before its final, and its podium."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat import audiences
from bot.chat.cup.messages.calls import finalists_call, mentionable, start_call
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
    """This holds when each cup's entrants were mentioned, by the event loop's clock.

    While the mentions are still to be posted, it holds the future time at which the heat stops waiting for them.
    """

    def start_called_since(self, cup: Cup) -> float | None:
        """Return since when a cup's entrants have known of its first heat, or None if they have yet to be mentioned."""
        called_at = self._called_at.get(cup.id, ALWAYS)
        return called_at if called_at <= loop_now() else None

    def match_the_stage(self, here: Location, cup: Cup) -> None:
        """Post or tidy away what a cup's new stage needs. The finalists are mentioned later, once their table is up."""
        if _is_in_its_first_heat(cup):
            if cup.early_entrants:
                self._called_at[cup.id] = loop_now() + _HOLDING_SECONDS
                is_of_use = partial(self._is_at_the_start, here, cup.id)
                self._deliver("mention a cup's entrants", here, cup, self._post_the_start_calls, is_of_use)
            return
        self._called_at.pop(cup.id, None)
        self._tidy(here, cup)
        if cup.winners:
            self._deliver("post a cup's podium", here, cup, self._post_the_end, lambda: True)

    def call_the_finalists(self, here: Location, cup: Cup) -> None:
        """Mention the finalists in the background, and keep trying for as long as the final goes on."""
        is_of_use = partial(self.cups.tables.registry.has_game, here.final(cup.id))
        self._deliver("mention a cup's finalists", here, cup, self._post_the_finalists_call, is_of_use)

    def close_backing_if_due(self, here: Location, cup: Cup) -> None:
        """Take the backing buttons off the call to the finalists, if it has them and backing has closed."""
        if postings.of(self.cups.db, cup.id).finalists_call and not self.cups.takes_backers(here, cup):
            self._deliver("close a cup's backing", here, cup, self._remove_the_backing_buttons, for_an_hour())

    def _tidy(self, here: Location, cup: Cup) -> None:
        """Delete the mentions of a cup's start, and remove the backing buttons if they are no longer of use."""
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
        """Try `send` in the background while it is of use, giving it the cup as it stands at each try."""

        async def send_for_the_latest() -> None:
            await self.outbox.client.wait_until_ready()  # Until then, it is not known which servers the bot is in.
            latest = await self.cups.get(here, cup.id)
            await send(here, latest)

        self.outbox.deliveries.start(Delivery(what, here.guild, send_for_the_latest, is_of_use, cup.id))

    def _is_at_the_start(self, here: Location, cup_id: int) -> bool:
        """Tell whether a cup is still running in this channel, and is in its first heat."""
        cup = self.cups.tables.registry.cups.get(here)
        return cup is not None and cup.id == cup_id and _is_in_its_first_heat(cup)

    async def _post_the_start_calls(self, here: Location, cup: Cup) -> None:
        """Mention the entrants who joined early, a batch to a message, and skip any batch that is posted already.

        The first heat waits for these mentions, unless Discord refuses them.
        """
        posted = postings.start_calls(self.cups.db, cup.id)
        try:
            for number, users in enumerate(_batches_to_mention(cup)):
                if users and number not in posted:
                    message_id = await self._post(here, start_call(cup, users), users, f"{cup.code}.start{number}")
                    await postings.note_start_call(self.cups.db, cup.id, number, message_id)
        except discord.HTTPException as error:
            if not failures.is_temporary(error):
                self._stop_holding_the_heat(cup)
            raise
        finally:
            if not self._is_at_the_start(here, cup.id):  # The heat ended while the mentions were being posted.
                self._tidy(here, await self.cups.get(here, cup.id))
        self._stop_holding_the_heat(cup)

    def _stop_holding_the_heat(self, cup: Cup) -> None:
        """Let the first heat's clock run from now, if it has been waiting for the mentions."""
        if cup.id in self._called_at:
            self._called_at[cup.id] = min(self._called_at[cup.id], loop_now())

    async def _delete_the_start_calls(self, here: Location, cup: Cup) -> None:
        for number, message_id in postings.start_calls(self.cups.db, cup.id).items():
            await SentMessage(message_id, channel_at(self.outbox.client, here)).delete()
            await postings.note_start_call_deleted(self.cups.db, cup.id, number)

    async def _post_the_finalists_call(self, here: Location, cup: Cup) -> None:
        """Mention the finalists, once, in a message that offers everyone else a finalist to back."""
        if postings.of(self.cups.db, cup.id).finalists_called:
            return
        takes_backers = self.cups.takes_backers(here, cup)
        call = finalists_call(cup, takes_backers=takes_backers)
        call_id = await self._post(here, call, mentionable(cup.finalists_left), f"{cup.code}.final")
        # The id is kept only if the message has buttons that must be taken off later.
        await postings.note_finalists_call(self.cups.db, cup.id, call_id if takes_backers else None)
        final = self.cups.tables.registry.view(here.final(cup.id))
        if final and not final.rounds:  # The wait for the first stakes runs from the mention.
            await self.cups.tables.apply_event(here.final(cup.id), Renew())
        self.close_backing_if_due(here, await self.cups.get(here, cup.id))

    async def _remove_the_backing_buttons(self, here: Location, cup: Cup) -> None:
        channel = channel_at(self.outbox.client, here)
        call_id = postings.of(self.cups.db, cup.id).finalists_call
        if call_id and has_the_bot(channel):
            language = audiences.channel_in(self.cups.db, here.guild).language
            with failures.unless_deleted():
                without_buttons = await render(finalists_call(cup, takes_backers=False), language)
                await SentMessage(call_id, channel).edit(without_buttons)
        await postings.note_finalists_call(self.cups.db, cup.id, None)

    async def _post_the_end(self, here: Location, cup: Cup) -> None:
        """Post a won cup's podium, once, unless it is too old to be news or the bot has left the server."""
        db = self.cups.db
        if postings.of(db, cup.id).end_posted:
            return
        is_news = self.cups.clock() < cup.since + _PODIUM_SECONDS
        if is_news and has_the_bot(channel_at(self.outbox.client, here)):
            table = self.shared.get(here.final(cup.id))
            if table:
                await table.update()  # The last cards come before their outcome.
            ending = await self._ending(here, cup)
            message = ending_message(ending, audiences.channel_in(db, here.guild).look)
            with failures.unless_deleted():
                await self._post(here, message, ending.mentioned, f"{cup.code}.end")
        await postings.note_end_posted(db, cup.id)

    async def _ending(self, here: Location, cup: Cup) -> Ending:
        """Gather everything that a won cup's podium says."""
        db = self.cups.db
        next_cup = cup_times.next_to_call(db, here.guild, self.cups.clock())
        night = nights.news_of(db, here.guild, cup.code, (finalist.id for finalist in cup.finalists))
        victory = await self._victory(cup)
        winning_places = [place for place, finalist in enumerate(cup.finalists) if finalist in cup.winners]
        backer_names = await backers.names(db, cup.id, winning_places)
        return Ending(cup, victory, backer_names, next_cup, night)

    async def _victory(self, cup: Cup) -> Victory | None:
        """Work out how a final was won.

        Return None if there was no single winner with a rival, or if the story turns on someone who left or was absent.
        """
        hands = await stored.hands_of_the_final(self.cups.db, cup.id)
        could_win = {finalist.id for finalist in cup.finalists_left if not finalist.absent}
        if not hands or len(cup.winners) != 1 or len(could_win) < 2:
            return None
        (winner,) = cup.winners
        contenders_hands = [{user: net for user, net in hand.items() if user in could_win} for hand in hands]
        over_the_contenders = leads.victory(winner.id, contenders_hands)
        over_everyone = leads.victory(winner.id, hands)
        return over_the_contenders if over_the_contenders == over_everyone else None

    async def _post(self, here: Location, message: Message, mentioned: Iterable[int], nonce: str) -> int:
        """Post a message and return its id. The nonce keeps it from being posted twice across a crash."""
        channel = channel_at(self.outbox.client, here)

        async def send(view: Rendered) -> discord.Message:
            return await channel.send(**view.as_post(), allowed_mentions=only(mentioned), nonce=nonce)

        audience = audiences.channel_in(self.cups.db, here.guild)
        posted = await self.outbox.uploads.send(message, audience, send, can_wait=True)
        return posted.id


def _batches_to_mention(cup: Cup) -> Iterator[list[int]]:
    """Yield the ids of the early entrants, as many at a time as one message can mention.

    Entrants who have withdrawn are dropped after the batches are cut, so that a retry cuts the same batches.
    """
    for start in range(0, len(cup.early_entrants), MENTIONS_A_MESSAGE):
        batch = cup.early_entrants[start : start + MENTIONS_A_MESSAGE]
        yield [entrant.id for entrant in batch if not entrant.withdrawn]


def _is_in_its_first_heat(cup: Cup) -> bool:
    return cup.stage is CupStage.HEATS and cup.heat == 1
