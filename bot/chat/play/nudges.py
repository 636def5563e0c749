"""This module mentions players who are slow to move. That takes a message of its own, since edits notify nobody."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.chat.kit.rendering import NOBODY, only
from bot.chat.kit.sent import SentMessage
from bot.engine.table.view import TableView
from bot.language.phrases import Language, Phrase, plural


@dataclass
class Nudge:
    """A nudge is the one message that mentions a table's silent players."""

    channel: discord.PartialMessageable
    id: int | None = None
    """The message's id is None while no nudge is posted."""
    named: tuple[int, ...] = ()
    """These are the players whom the message names. After a restart they are not known, and this is empty."""

    async def match(self, view: TableView | None, language: Language, delete: Callable[[SentMessage], None]) -> None:
        """Post, shorten or delete the nudge, so that it names just the players whom the table has nudged."""
        silent = tuple(seat.id for seat in view.asked) if view and view.nudged else ()
        if self.id and (not silent or not self.named):
            delete(SentMessage(self.id, self.channel))
            self.id = None
        if view and silent and silent != self.named:
            await self._post_or_edit(view, silent, language)
        self.named = silent

    async def _post_or_edit(self, view: TableView, silent: tuple[int, ...], language: Language) -> None:
        mentions = " ".join(f"<@{user}>" for user in silent)
        words = language.say(_words(mentions, view.wait_seconds // 2))
        if self.id:
            await self.channel.get_partial_message(self.id).edit(content=words, allowed_mentions=NOBODY)
        else:
            nonce = f"{view.version.table}{view.version.number}.nudge"[-25:]  # Discord takes 25 characters at most.
            posted = await self.channel.send(words, allowed_mentions=only(silent), nonce=nonce)
            self.id = posted.id


def _words(mentions: str, seconds: int) -> Phrase:
    return plural(
        "{players} your move, within {count} second!",
        "{players} your move, within {count} seconds!",
        seconds,
        players=mentions,
    )
