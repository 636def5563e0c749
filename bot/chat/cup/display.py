"""Showing each cup as it moves on: its own message, its entrants' private ones, and its final."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.chat import audiences
from bot.chat.cup.message import CupMessage
from bot.chat.cup.messages.entrant import entrant_message
from bot.chat.cup.messages.public import finalists_call
from bot.chat.kit.deliveries import Delivery
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rendering import only, render
from bot.chat.kit.replies import IN_PLACE, PUBLIC, Reply
from bot.chat.kit.sent import channel_at
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_messages import SharedMessages
from bot.engine.cup.state import Cup, CupStage
from bot.sessions.cups.cups import Cups
from bot.store.cups import postings
from bot.store.location import Location


@dataclass
class CupDisplay:
    outbox: Outbox
    cups: Cups
    shared: SharedMessages
    private: PrivateDisplay
    when_ended: Callable[[int], object]
    """This is called with a server, once a cup there is over and its message says so."""
    _messages: dict[int, CupMessage] = field(default_factory=dict)
    _stages_told: dict[int, tuple[CupStage, int]] = field(default_factory=dict)

    def message_of(self, here: Location, cup: Cup) -> CupMessage:
        if cup.id not in self._messages:
            self._messages[cup.id] = CupMessage(self.outbox, self.cups, here, cup, partial(self._let_go, here, cup.id))
        return self._messages[cup.id]

    def show_change(self, here: Location, cup: Cup) -> None:
        message = self.message_of(here, cup)
        message.cup = cup
        message.refresh()
        if cup.started and self._stages_told.get(cup.id) != (cup.stage, cup.heat):
            self._stages_told[cup.id] = cup.stage, cup.heat
            self._tell_the_entrants(here, cup)
            if cup.stage is CupStage.FINAL:
                self.outbox.tasks.start(self._open_the_final(here, cup))

    async def answer(self, reply: Reply, cup: Cup) -> None:
        """Answer with the cup's message: a new one for a command, and for a tap the one that was tapped."""
        message = self.message_of(reply.origin.here, cup)
        async with message.turn(reply):
            await message.answer(reply, await message.draw(), IN_PLACE if reply.origin.tapped else PUBLIC)

    def _tell_the_entrants(self, here: Location, cup: Cup) -> None:
        """Change their private messages. Nothing rests on this, since a tap on `Play` tells them the same."""
        for heat in self.private.heats_shown(here, cup.id):
            if cup.stage is CupStage.HEATS:
                self.private.refresh(heat)
            else:
                self.private.leave_last_word(heat, entrant_message(cup, heat.owner))

    async def _open_the_final(self, here: Location, cup: Cup) -> None:
        final = here.final(cup.id)
        table = self.shared.get_or_make(final)
        table.fall_behind()
        await table.update()
        mention = partial(self._mention_the_finalists, here, cup)
        is_of_use = partial(self.cups.tables.registry.has_game, final)
        self.outbox.deliveries.start(Delivery("mention a cup's finalists", here.guild, mention, is_of_use, cup.id))

    async def _mention_the_finalists(self, here: Location, cup: Cup) -> None:
        """If a crash comes before the note that this was done, the nonce keeps it from being posted again."""
        if postings.of(self.cups.db, cup.id).finalists_called:
            return
        finalists = [one.id for one in cup.finalists_left]
        view = await render(finalists_call(finalists), audiences.channel_in(self.cups.db, here.guild).language)
        channel = channel_at(self.outbox.client, here)
        await channel.send(**view.as_post(), allowed_mentions=only(finalists), nonce=f"{cup.code}.final")
        await postings.note_finalists_called(self.cups.db, cup.id)

    def _let_go(self, here: Location, cup_id: int) -> None:
        self._messages.pop(cup_id, None)
        self._stages_told.pop(cup_id, None)
        self.when_ended(here.guild)
