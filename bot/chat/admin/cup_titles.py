"""This module voids a cup's title, and puts it back."""

from dataclasses import dataclass

from discord.app_commands import Choice

from bot.chat.admin.messages.voiding import VoidCup, cup_question_message, cup_voided_message
from bot.chat.admin.rights import require_server_admin
from bot.chat.kit.layout import Message
from bot.chat.kit.origin import Origin
from bot.chat.kit.replies import IN_PLACE, Reply
from bot.chat.kit.suggestions import suggestions
from bot.engine.cup.state import code_of
from bot.engine.refusal import Refused
from bot.language.phrases import Text, day, joined, listed, phrase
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
        """Suggest the titles that match what is typed. Void titles are included, since `undo` may be given later."""
        calendar = servers.settings(self.db, origin.guild).calendar
        labels: dict[str, Text] = {}
        for void in (False, True):
            emblem = "🚫" if void else "🏆"
            for title in await titles.won(self.db, origin.guild, void=void):
                called_on = day(calendar.local(title.called_at).date())
                first_champion = listed(list(title.champions.values())[:1])
                labels[code_of(title.cup)] = joined(" · ", emblem, called_on, first_champion, entrants(title.entrants))
        return suggestions(labels, typed, origin.reader.language)

    async def answer_command(self, guild: int, typed: str, *, undo: bool) -> Message:
        """Ask whether to void the latest title with the code or champion that is typed, or put it back at once."""
        wanted = typed.strip().casefold()
        for title in await titles.won(self.db, guild, void=undo):
            if wanted in _names_of(title):
                if undo:
                    return await self._carry_out(guild, VoidCup(title.cup, undo=1))
                return cup_question_message(title)
        raise Refused(_NO_SUCH_TITLE)

    async def confirm(self, reply: Reply, tap: VoidCup) -> None:
        """Handle a tap on `Void` or `Undo`, and replace the tapped message with the outcome."""
        require_server_admin(reply)
        await reply.answer(await self._carry_out(reply.origin.guild, tap), IN_PLACE)

    async def _carry_out(self, guild: int, tap: VoidCup) -> Message:
        """Void a title or put it back, and return the message that says so."""
        for title in await titles.won(self.db, guild, void=bool(tap.undo)):
            if title.cup == tap.cup:
                await titles.set_void(self.db, title, void=not tap.undo)
                return cup_voided_message(title, void=not tap.undo)
        raise Refused(_NO_SUCH_TITLE)


def _names_of(title: CupTitle) -> list[str]:
    """List what an admin may type for a title: its cup's code, or a champion's name in lower case."""
    return [code_of(title.cup), *map(str.casefold, title.champions.values())]
