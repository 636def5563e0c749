"""Telling entrants that a cup has moved on. Nothing rests on this: a tap on `Play` tells them the same."""

from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat import audiences
from bot.chat.cup.messages.entrant import entrant_message
from bot.chat.cup.messages.public import finalists_call
from bot.chat.kit import jobs
from bot.chat.kit.pacer import Pacer
from bot.chat.kit.rendering import only, render
from bot.chat.kit.sent import channel_at
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.shared_updates import SharedUpdates
from bot.engine.cup.state import Cup, CupStage
from bot.store.cups import postings
from bot.store.db.database import Database
from bot.store.location import Location
from bot.tasks import Tasks

_EDITS_A_SECOND = 40
"""Of private messages, which leaves a slow line room for the answers to taps."""


@dataclass
class Stages:
    client: discord.Client
    db: Database
    shared: SharedUpdates
    private: PrivateDisplay
    long_tasks: Tasks
    _told: dict[int, tuple[CupStage, int]] = field(default_factory=dict)
    _pacer: Pacer = field(default_factory=lambda: Pacer(_EDITS_A_SECOND))

    def follow(self, here: Location, cup: Cup) -> None:
        earlier, self._told[cup.id] = self._told.get(cup.id), (cup.stage, cup.heat)
        if earlier != self._told[cup.id] and cup.started:
            self.long_tasks.start(self._tell_each(here, cup))
            if cup.stage is CupStage.FINAL:
                self.long_tasks.start(self._open_the_final(here, cup))
        if not cup.running:
            del self._told[cup.id]

    async def _tell_each(self, here: Location, cup: Cup) -> None:
        for location in self.private.in_cup(here, cup.id):
            await self._pacer.turn()
            if cup.stage is CupStage.HEATS:
                self.private.refresh(location)
            else:
                self.private.leave_last_word(location, entrant_message(cup, location.owner))

    async def _open_the_final(self, here: Location, cup: Cup) -> None:
        if not postings.of(self.db, cup.id).finalists_called:
            await jobs.attempt(partial(self._call_finalists, here, cup), "mention a cup's finalists")
        self.shared.put_up(here.in_cup(cup.id))

    async def _call_finalists(self, here: Location, cup: Cup) -> None:
        """If a crash comes before its note, the nonce keeps it from being posted again."""
        finalists = [one.id for one in cup.finalists_left]
        view = await render(finalists_call(finalists), audiences.channel_in(self.db, here.guild).language)
        channel = channel_at(self.client, here)
        await channel.send(**view.as_post(), allowed_mentions=only(finalists), nonce=f"{cup.code}.final")
        await postings.note_finalists_called(self.db, cup.id)
