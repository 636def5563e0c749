"""This module keeps the one public message of a shared table or a final current."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.deliveries import Delivery
from bot.chat.kit.kept import Drawing, KeptMessage, Route
from bot.chat.kit.layout import Message
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rendering import NOBODY
from bot.chat.kit.sent import SentMessage, channel_at, has_the_bot
from bot.chat.kit.states import State
from bot.chat.play.messages.table.message import table_message
from bot.chat.play.nudges import Nudge
from bot.engine.table.commands import Abandon, Version
from bot.engine.table.state import Stage
from bot.league.news import ViewWithNews
from bot.preferences import Look
from bot.sessions.sight import ALWAYS, loop_now
from bot.sessions.tables.tables import Tables
from bot.store.db.database import Database, Unsaved
from bot.store.location import Location
from bot.store.rounds.snapshots import Messages, Snapshots


@dataclass(frozen=True)
class TableParts:
    """These are the parts of the bot that every table's message needs, to be drawn and sent."""

    outbox: Outbox
    db: Database
    tables: Tables
    snapshots: Snapshots
    emojis: CardEmojis


class SharedMessage(KeptMessage):
    """A shared message shows a table to its whole channel, and looks after the nudge that mentions silent players."""

    WHAT = "a table"
    channel: discord.PartialMessageable

    def __init__(self, parts: TableParts, location: Location) -> None:
        super().__init__(parts.outbox, location.guild, channel_at(parts.outbox.client, location))
        self._parts = parts
        self.location = location
        self.may_attach = True
        self.has_guests = False
        """This is True where some people can tap but cannot type commands, and so need more buttons."""
        self.nudge: Nudge | None = None
        self.podium: ViewWithNews | None = None
        """This is the finished game that the message shows, if it shows one."""
        self.shown_at = ALWAYS
        """This is when the table was last shown, by the event loop's clock."""
        self.last_shown_on_request: tuple[Version | None, float] = (None, ALWAYS)
        """This is the version that `/table show` last posted, and when it did so."""
        self._last_word: Callable[[Look], Message] | None = None

    @property
    def link(self) -> str:
        where = "@me" if self.location.is_conversation else self.location.guild
        return f"https://discord.com/channels/{where}/{self.channel.id}/{self.id or ''}"

    @property
    def needs_a_tap(self) -> bool:
        """Tell whether nothing more can be shown in this message until someone interacts."""
        return self.route is Route.NONE or (self.state is State.REFUSED and not self.podium)

    @property
    def in_view_since(self) -> float | None:
        """Return since when the players have been able to see the table, or None if they cannot be shown it now."""
        return None if self.route is Route.NONE else super().in_view_since

    def leave_last_word(self, last_word: Callable[[Look], Message]) -> None:
        """Replace the table with some last words, after which the message stops following the table."""
        self._last_word = last_word
        self.retries_refusals = False
        self.fall_behind()
        self.prompt()

    def leave_podium(self) -> None:
        """Take the buttons off the message, if it shows a finished game."""
        if self.podium:
            self.leave_last_word(partial(table_message, self.podium, emojis=self._parts.emojis, buttons=False))

    async def draw(self) -> Drawing | None:
        audience = audiences.channel_in(self._parts.db, self.guild, may_attach=self.may_attach)
        if self._last_word:
            return Drawing(self._last_word(audience.look), audience)
        view = self._parts.tables.view_to_show(self.location)
        if not view:
            return None
        table = table_message(view, audience.look, self._parts.emojis, guests=self.has_guests)
        return Drawing(table, audience, view)

    def new_post(self, refusal: discord.HTTPException | None) -> dict[str, Any] | None:
        """Return the options for posting the table afresh, or None if it is not to be posted.

        The end of a game is not posted again: it has been seen, so whoever deleted it does not want it back.
        """
        view = self._parts.tables.registry.view(self.location)
        if self.podium or self._last_word or not view:
            return None
        # The nonce stops a retry from posting twice. It includes the replaced message, and 25 characters is its limit.
        nonce = f"{view.version.table}{view.version.number}.{self.id % 10**5}"[-25:]
        return {"allowed_mentions": NOBODY, "nonce": nonce, "silent": True}

    async def note_shown(self, drawing: Drawing) -> None:
        """Record what has been shown, bring the nudge into line with it, and resume the game if it was paused."""
        view: ViewWithNews | None = drawing.shows
        if view is None or self._last_word:
            return
        self.shown_at = loop_now()
        self.podium = view if view.stage is Stage.OVER else None
        if has_the_bot(self.channel) and (view.nudged or self.nudge):
            nudging = Delivery("nudge a player", self.guild, self._update_the_nudge, subject=self.location)
            self.outbox.deliveries.start(nudging)
        await self._parts.tables.resume(self.location)

    async def note_moved(self, replaced: SentMessage | None) -> None:
        """Save the new message's id, and delete the message that it replaced."""
        await self._save_ids()
        await super().note_moved(replaced)

    async def note_stuck(self, refusal: Exception | None) -> None:
        """Settle and close the table, if Discord says that its channel or server is gone."""
        channel_is_gone = refusal and failures.code(refusal) in (failures.UNKNOWN_CHANNEL, failures.UNKNOWN_GUILD)
        if channel_is_gone and has_the_bot(self.channel):
            self.retries_refusals = False
            await self._parts.tables.apply_event(self.location, Abandon())

    async def _update_the_nudge(self) -> None:
        """Post, shorten or delete the nudge to match the table, and save its id if that has changed."""
        nudge = self.nudge or Nudge(self.channel)
        self.nudge = nudge
        language = audiences.channel_in(self._parts.db, self.guild).language
        id_before = nudge.id
        try:
            await nudge.match(self._parts.tables.registry.view(self.location), language, self.delete_soon)
        finally:
            self.nudge = nudge if nudge.id else None
            if nudge.id != id_before:
                await self._save_ids()

    async def _save_ids(self) -> None:
        """Store the ids of the table's message and its nudge, so that a restart can find them."""
        if self._last_word:
            return
        nudge_id = self.nudge.id if self.nudge else None
        with suppress(Unsaved):  # At worst, a restart posts the table afresh.
            await self._parts.snapshots.save_messages(self.location, Messages(self.id or None, nudge_id))
