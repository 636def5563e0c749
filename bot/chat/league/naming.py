"""This module names champions where the bot is no member, and so cannot post an announcement.

They are named after the first `/deal` or `/table open` that follows their win.
"""

from contextlib import suppress

from bot.chat.kit.replies import PUBLIC, Reply
from bot.chat.league.messages.announcement import titles_message
from bot.store.db.database import Database, Unsaved
from bot.store.league import closing, periods, titles


async def name_champions(db: Database, reply: Reply, now: float) -> None:
    """Add a public message that names last week's and last month's champions, if they have not been named yet.

    Any earlier period is passed over.
    """
    origin = reply.origin
    if origin.venue.has_bot or not origin.may_post:
        return
    if not await closing.unannounced(db, origin.guild):
        return
    with suppress(Unsaved):
        won = []
        for period in await closing.claim(db, origin.guild):
            current = periods.current(db, origin.guild, period.span, now)
            if period.ends != current.starts:
                continue
            title = await titles.of(db, period, with_hidden=False)
            if title:
                won.append(title)
        if won:
            await reply.add(titles_message(won), PUBLIC)
