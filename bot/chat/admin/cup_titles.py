"""Voiding a cup's title, and putting it back."""

from collections.abc import Iterator
from dataclasses import dataclass

from discord.app_commands import Choice

from bot.chat.admin.messages.voiding import VoidCup, cup_question_message, cup_voided_message
from bot.chat.kit.layout import Message
from bot.chat.kit.origin import Origin
from bot.chat.kit.suggestions import suggestions
from bot.engine.cup.state import code_of
from bot.engine.refusal import Refused
from bot.language.phrases import day, joined, listed, phrase
from bot.store.cups import titles
from bot.store.cups.titles import CupTitle
from bot.store.db.database import Database
from bot.store.servers import servers
from bot.words.cup import entrants

_NO_SUCH_TITLE = phrase("No cup has such a title to void or to put back. Pick `cup` from the list that appears.")


@dataclass(frozen=True)
class CupTitles:
    db: Database

    async def suggest(self, origin: Origin, typed: str) -> list[Choice[str]]:
        """Offer the void titles too, since `undo` may be given after `cup`."""
        calendar = servers.settings(self.db, origin.guild).calendar
        named = {
            code_of(title.cup): joined(
                " · ",
                "🚫" if void else "🏆",
                day(calendar.local(title.called_at).date()),
                listed(list(title.champions.values())[:1]),
                entrants(title.entrants),
            )
            for void in (False, True)
            for title in await titles.won(self.db, origin.guild, void=void)
        }
        return suggestions(named, typed, origin.reader.language)

    async def propose(self, guild: int, typed: str, *, undo: bool) -> Message:
        """Ask whether to void the latest title that has this code or holder. An undo is carried out at once."""
        wanted = typed.strip().casefold()
        for title in await titles.won(self.db, guild, void=undo):
            if wanted in _goes_by(title):
                return await self.void(guild, VoidCup(title.cup, 1)) if undo else cup_question_message(title)
        raise Refused(_NO_SUCH_TITLE)

    async def void(self, guild: int, tap: VoidCup) -> Message:
        for title in await titles.won(self.db, guild, void=bool(tap.undo)):
            if title.cup == tap.cup:
                await titles.set_void(self.db, title, void=not tap.undo)
                return cup_voided_message(title, void=not tap.undo)
        raise Refused(_NO_SUCH_TITLE)


def _goes_by(title: CupTitle) -> Iterator[str]:
    yield code_of(title.cup)
    yield from map(str.casefold, title.champions.values())
