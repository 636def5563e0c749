"""What has been said in a cup's channel, so that a restart neither repeats it nor leaves it out."""

from typing import NamedTuple

from bot.store.db.database import Database


class Posting(NamedTuple):
    message: int | None
    finalists_called: bool


def of(db: Database, cup_id: int) -> Posting:
    return Posting(*db.look_up("SELECT message, finalists_called FROM cups WHERE id = ?", (cup_id,))[0])


async def note_message(db: Database, cup_id: int, message: int) -> None:
    await db.write("UPDATE cups SET message = ? WHERE id = ?", (message, cup_id))


async def note_finalists_called(db: Database, cup_id: int) -> None:
    await db.write("UPDATE cups SET finalists_called = 1 WHERE id = ?", (cup_id,))


async def note_end_shown(db: Database, cup_id: int) -> None:
    await db.write("UPDATE cups SET end_shown = 1 WHERE id = ?", (cup_id,))


async def channel_of_unposted_weekly(db: Database, guild: int) -> int | None:
    """Return the channel of a server's last weekly cup, if that ended without ever having been posted."""
    sql = "SELECT channel, message, end_shown FROM cups WHERE guild = ? AND weekly_at ORDER BY weekly_at DESC LIMIT 1"
    return next((cup.channel for cup in await db.read(sql, (guild,)) if cup.end_shown and not cup.message), None)
