"""This module shows each cup as it moves on: in its own message, in its entrants' private messages and at its final."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from bot.chat.cup.message import CupMessage
from bot.chat.cup.messages.entrant import entrant_message
from bot.chat.cup.posts import CupPosts
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.replies import IN_PLACE, PUBLIC, Reply
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_messages import SharedMessages
from bot.engine.cup.state import Cup, CupStage
from bot.sessions.cups.cups import Cups
from bot.sessions.sight import latest
from bot.store.location import Location


@dataclass
class CupDisplay:
    outbox: Outbox
    cups: Cups
    shared: SharedMessages
    private: PrivateDisplay
    posts: CupPosts
    when_ended: Callable[[int], object]
    """This is called with a server, once a cup there is over and its message says so."""
    _messages: dict[int, CupMessage] = field(default_factory=dict)
    """This holds each cup's own message, by the cup's id."""
    _stages_told: dict[int, tuple[CupStage, int]] = field(default_factory=dict)
    """This holds the stage and heat that each cup's entrants were last told of."""

    def message_of(self, here: Location, cup: Cup) -> CupMessage:
        """Return a cup's own message, and start keeping it if this is the first time that it is needed."""
        if cup.id not in self._messages:
            let_go = partial(self._let_go, here, cup.id)
            self._messages[cup.id] = CupMessage(self.outbox, self.cups, here, cup, let_go)
        return self._messages[cup.id]

    def show_change(self, here: Location, cup: Cup) -> None:
        """Update a cup's message. At a new stage or heat, also make its posts, tell its entrants and open any final."""
        message = self.message_of(here, cup)
        message.cup = cup
        message.refresh()
        stage_and_heat = (cup.stage, cup.heat)
        if cup.started and self._stages_told.get(cup.id) != stage_and_heat:
            self._stages_told[cup.id] = stage_and_heat
            self.posts.match_the_stage(here, cup)
            self._tell_the_entrants(here, cup)
            if cup.stage is CupStage.FINAL:
                self.outbox.tasks.start(self._open_the_final(here, cup))

    def in_view_since(self, here: Location, cup: Cup) -> float | None:
        """Return since when a cup's people have been able to know of its present stage."""
        return latest(self.message_of(here, cup).stage_in_view_since, self.posts.start_called_since(cup))

    def note_a_settled_hand(self, final: Location) -> None:
        """Take note that a hand of a final has been settled, and remove the backing buttons if backing has closed."""
        cup = self.cups.tables.registry.cups.get(final.in_the_channel)
        if cup:
            self.posts.close_backing_if_due(final.in_the_channel, cup)

    async def answer(self, reply: Reply, cup: Cup) -> None:
        """Answer with the cup's message. A command posts it afresh, and a tap changes the message that was tapped."""
        message = self.message_of(reply.origin.here, cup)
        visibility = IN_PLACE if reply.origin.tapped else PUBLIC
        async with message.answering(reply):
            drawing = await message.draw()
            await message.answer(reply, drawing, visibility)

    def _tell_the_entrants(self, here: Location, cup: Cup) -> None:
        """Update the entrants' private messages. Nothing rests on this, since a tap on `Play` tells them the same."""
        takes_backers = self.cups.takes_backers(here, cup)
        for heat in self.private.heats_shown(here, cup.id):
            if cup.stage is CupStage.HEATS:
                self.private.refresh(heat)
            else:
                self.private.leave_last_word(heat, entrant_message(cup, heat.owner, takes_backers=takes_backers))

    async def _open_the_final(self, here: Location, cup: Cup) -> None:
        """Post the final's table, and then mention the finalists below it."""
        final = here.final(cup.id)
        table = self.shared.get_or_make(final)
        table.fall_behind()
        await table.update()
        self.posts.call_the_finalists(here, cup)

    def _let_go(self, here: Location, cup_id: int) -> None:
        """Stop keeping the message of a cup that has ended, and pass on word of the end."""
        self._messages.pop(cup_id, None)
        self._stages_told.pop(cup_id, None)
        self.when_ended(here.guild)
