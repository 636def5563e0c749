"""The one mention of a silent player. It needs a message of its own, since an edit notifies nobody."""

import logging

import discord

from bot.chat.kit import failures
from bot.chat.kit.rendering import NOBODY, only
from bot.chat.play.shared_message import Handle, SharedMessage
from bot.engine.table.view import TableView
from bot.language.phrases import Language, Phrase, plural

log = logging.getLogger(__name__)


async def follow(client: discord.Client, canvas: SharedMessage, view: TableView | None, language: Language) -> None:
    """Post, shorten or delete the nudge, so that it names just those whom the table has nudged."""
    silent = tuple(seat.id for seat in view.asked) if view and view.nudged else ()
    if silent == canvas.nudged and (silent or canvas.nudge is None):
        return
    first, canvas.nudged = not canvas.nudged, silent
    channel = client.get_partial_messageable(canvas.location.channel)
    try:
        if canvas.nudge and (first or not silent):
            nudge, canvas.nudge = canvas.nudge, None
            await Handle(client, channel.id, nudge).delete()
        if view and view.deadline and silent:
            mentions = " ".join(f"<@{user}>" for user in silent)
            words = language.say(_words(mentions, view.wait_seconds // 2))
            if first:
                canvas.nudge = (await channel.send(words, allowed_mentions=only(silent))).id
            elif canvas.nudge:
                await channel.get_partial_message(canvas.nudge).edit(content=words, allowed_mentions=NOBODY)
    except failures.REQUEST_ERRORS as error:
        log.warning("A nudge in channel %d failed: %s", channel.id, failures.brief(error))


def _words(mentions: str, seconds: int) -> Phrase:
    return plural(
        "{players} your move, within {count} second!",
        "{players} your move, within {count} seconds!",
        seconds,
        players=mentions,
    )
