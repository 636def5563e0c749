"""The one mention of a silent player. It needs a message of its own, since an edit notifies nobody."""

from bot.chat.kit import failures
from bot.chat.kit.rendering import NOBODY, only
from bot.chat.kit.sent import SentMessage
from bot.chat.play.shared_message import SharedMessage
from bot.engine.table.view import TableView
from bot.language.phrases import Language, Phrase, plural


async def follow(message: SharedMessage, view: TableView | None, language: Language) -> None:
    """Post, shorten or delete the nudge, so that it names just those whom the table has nudged."""
    silent = tuple(seat.id for seat in view.asked) if view and view.nudged else ()
    if silent == message.nudged and (silent or message.nudge is None):
        return
    first, message.nudged = not message.nudged, silent
    channel = message.channel
    try:
        if message.nudge and (first or not silent):
            nudge, message.nudge = message.nudge, None
            await SentMessage(nudge, channel).delete()
        if view and view.deadline and silent:
            mentions = " ".join(f"<@{user}>" for user in silent)
            words = language.say(_words(mentions, view.wait_seconds // 2))
            if first:
                message.nudge = (await channel.send(words, allowed_mentions=only(silent))).id
            elif message.nudge:
                await channel.get_partial_message(message.nudge).edit(content=words, allowed_mentions=NOBODY)
    except failures.REQUEST_ERRORS as error:
        failures.report("nudge a player", error, "The table goes on without it.", message.location.guild)


def _words(mentions: str, seconds: int) -> Phrase:
    return plural(
        "{players} your move, within {count} second!",
        "{players} your move, within {count} seconds!",
        seconds,
        players=mentions,
    )
