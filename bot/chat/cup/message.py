"""This module keeps a cup's own message current, from the cup's call to its end."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from bot.chat import audiences
from bot.chat.cup.messages.public import Billing, cup_message
from bot.chat.kit import failures
from bot.chat.kit.kept import Drawing, KeptMessage
from bot.chat.kit.layout import Message, components
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rendering import NOBODY, only
from bot.chat.kit.sent import SentMessage, channel_at
from bot.chat.play.final_message import CUP_EDIT_SECONDS
from bot.engine.cup.state import Cup, CupStage
from bot.language.phrases import Text
from bot.sessions.cups.cups import Cups
from bot.sessions.sight import ALWAYS
from bot.store.cups import postings, reminders, titles
from bot.store.db.database import Unsaved
from bot.store.location import Location
from bot.store.people import exclusions
from bot.store.servers import cup_times, servers

_TRIES_AT_THE_END = 10
"""The bot gives up showing a cup's end after this many refused tries, which take about half an hour."""


class CupMessage(KeptMessage):
    """A cup's message is the public message on which people join the cup and follow its progress."""

    WHAT = "a cup's message"

    def __init__(self, outbox: Outbox, cups: Cups, here: Location, cup: Cup, when_ended: Callable[[], object]) -> None:
        super().__init__(outbox, here.guild, channel_at(outbox.client, here))
        self._cups = cups
        self._here = here
        self._when_ended = when_ended
        self.cup = cup
        self.gap_seconds = CUP_EDIT_SECONDS
        self.retries_refusals = True
        message_id = postings.of(cups.db, cup.id).message
        self.sent = SentMessage(message_id, self.channel) if message_id else None
        self.parts_shown: object = None
        """These are the components that were last sent. An update that would send the same again is skipped."""
        self._stage_shown: tuple[CupStage, int] | None = None
        """This is the stage and heat that the message shows."""
        self._stage_in_view_since = ALWAYS

    @property
    def stage_in_view_since(self) -> float | None:
        """Return since when the message has shown the cup's present stage, or None if the cup must wait for that.

        Later edits matter to nobody's clock. A message that Discord refuses holds up only a weekly cup's entry, since
        nobody has heard of that cup in any other way.
        """
        if self._stage_shown == (self.cup.stage, self.cup.heat):
            return self._stage_in_view_since
        is_unheard_of = self.cup.weekly_at and not self.cup.started
        return ALWAYS if self.is_stuck and not is_unheard_of else None

    def private_copy(self, remark: Text = "") -> Message:
        """Return the message as it stands, with nobody mentioned, and with a remark above it."""
        billing = Billing(self._billing().holders)
        return cup_message(self.cup, self._cups.finished(self._here, self.cup), billing, remark)

    async def draw(self) -> Drawing:
        audience = audiences.channel_in(self._cups.db, self.guild)
        message = cup_message(self.cup, self._cups.finished(self._here, self.cup), self._billing())
        parts = components(message.parts, audience.language)
        return Drawing(message, audience, shows=(self.cup, parts))

    async def has_news(self) -> bool:
        """Tell whether the message would look any different if it were sent now."""
        drawing = await self.draw()
        _, parts = drawing.shows
        return bool(parts != self.parts_shown)

    def new_post(self, refusal: discord.HTTPException | None) -> dict[str, Any] | None:
        """Return the options for posting the message, or None once the cup is over. Only the first post mentions."""
        if not self.cup.running:
            return None
        billing = Billing() if self.sent else self._billing()
        roles = [billing.role] if billing.role else []
        mentioned = only(billing.reminded, roles) if billing.reminded or roles else NOBODY
        # The nonce stops a retry from posting twice. It includes the end of the id of any message that is replaced.
        nonce = f"{self.cup.code}.{self.id % 10**5 or ''}"
        return {"allowed_mentions": mentioned, "nonce": nonce}

    async def note_shown(self, drawing: Drawing) -> None:
        """Record what has been shown, and stop keeping the message if that was the cup's end."""
        cup, parts = drawing.shows
        self.parts_shown = parts
        if self._stage_shown != (cup.stage, cup.heat):
            self._stage_shown = cup.stage, cup.heat
            self._stage_in_view_since = self._in_view_since
        if not cup.running:
            await self._end()

    async def note_moved(self, replaced: SentMessage | None) -> None:
        """Save the new message's id, and delete the message that it replaced."""
        with suppress(Unsaved):
            await postings.note_message(self._cups.db, self.cup.id, self.id)
        await super().note_moved(replaced)

    async def note_stuck(self, refusal: Exception | None) -> None:
        """Give up on the message of a cup that is over, if there is no hope of showing the end."""
        is_hopeless = refusal is None or failures.is_deleted(refusal) or self.misses >= _TRIES_AT_THE_END
        if is_hopeless and not self.cup.running:
            await self._end()

    async def _end(self) -> None:
        """Stop keeping the message, and record that a restart need not show the cup's end."""
        self.retries_refusals = False
        self._when_ended()
        await postings.note_end_shown(self._cups.db, self.cup.id)

    def _billing(self) -> Billing:
        """Look up what the message says besides the cup itself.

        Before the start, that is the last title's holders and whom to mention. For a cup that was called off, it is
        the time of the next weekly cup.
        """
        db = self._cups.db
        now = self._cups.clock()
        was_called_off = not (self.cup.running or self.cup.winners or self.cup.stage is CupStage.MERGED)
        if was_called_off:
            return Billing(next_cup=cup_times.next_start(db, self.guild, now))
        if self.cup.started:
            return Billing()
        want_reminding = reminders.people(db, self.guild, self.cup.id)
        may_play = [user for user in want_reminding if exclusions.until(db, self.guild, user) <= now]
        return Billing(holders=titles.last_holders(db, self.guild), role=self._role(), reminded=may_play)

    def _role(self) -> int | None:
        """Return the role that a weekly cup mentions, unless that role has been deleted."""
        weekly = servers.settings(self._cups.db, self.guild).weekly_cup
        guild = self.outbox.client.get_guild(self.guild)
        if self.cup.weekly_at and weekly and weekly.role and guild and guild.get_role(weekly.role):
            return weekly.role
        return None
