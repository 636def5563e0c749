"""Naming champions where the bot cannot post an announcement: after the first `/deal` or `/table open` there."""

from contextlib import suppress

from bot.chat.kit.replies import PUBLIC, Reply
from bot.chat.league.messages.announcement import titles_message
from bot.store.db.database import Database, Unsaved
from bot.store.league import closing, periods, titles


async def name_champions(db: Database, reply: Reply, now: float) -> None:
    """Last week's and last month's. Any earlier period is passed over."""
    origin = reply.origin
    if origin.venue.has_bot or not (origin.may_post and await closing.unannounced(db, origin.guild)):
        return
    with suppress(Unsaved):
        ended = await closing.claim(db, origin.guild)
        last = [one for one in ended if one.ends == periods.current(db, origin.guild, one.span, now).starts]
        if won := [title for one in last if (title := await titles.of(db, one, with_hidden=False))]:
            await reply.add(titles_message(won), PUBLIC)
