"""The one mention of a silent player. It needs a message of its own, since an edit notifies nobody."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.chat.kit.rendering import NOBODY, only
from bot.chat.kit.sent import SentMessage
from bot.engine.table.view import TableView
from bot.language.phrases import Language, Phrase, plural


@dataclass
class Nudge:
    channel: discord.PartialMessageable
    id: int | None = None
    named: tuple[int, ...] = ()

    async def match(self, view: TableView | None, language: Language, delete: Callable[[SentMessage], None]) -> None:
        """Post, shorten or delete the nudge, so that it names just those whom the table has nudged."""
        silent = tuple(seat.id for seat in view.asked) if view and view.nudged else ()
        if self.id and not (silent and self.named):
            delete(SentMessage(self.id, self.channel))
            self.id = None
        if view and silent and silent != self.named:
            words = language.say(_words(" ".join(f"<@{user}>" for user in silent), view.wait_seconds // 2))
            if self.id:
                await self.channel.get_partial_message(self.id).edit(content=words, allowed_mentions=NOBODY)
            else:
                nonce = f"{view.version.table}{view.version.number}.nudge"[-25:]
                self.id = (await self.channel.send(words, allowed_mentions=only(silent), nonce=nonce)).id
        self.named = silent


def _words(mentions: str, seconds: int) -> Phrase:
    return plural(
        "{players} your move, within {count} second!",
        "{players} your move, within {count} seconds!",
        seconds,
        players=mentions,
    )
