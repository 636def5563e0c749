"""This module stores what has been said in a cup's channel, so that a restart neither repeats it nor leaves it out."""

from typing import NamedTuple

from bot.store.cups import backers
from bot.store.db.database import Database, Transaction, atomic


class Posting(NamedTuple):
    message: int | None
    """This is the cup's own message, or None if it has not been posted."""
    finalists_called: bool
    finalists_call: int | None
    """This is the message that mentioned the finalists, for as long as it has buttons for backing."""
    end_posted: bool


def of(db: Database, cup_id: int) -> Posting:
    sql = "SELECT message, finalists_called, finalists_call, end_posted FROM cups WHERE id = ?"
    return Posting(*db.read_by_key(sql, (cup_id,))[0])


async def note_message(db: Database, cup_id: int, message: int) -> None:
    await db.write("UPDATE cups SET message = ? WHERE id = ?", (message, cup_id))


def start_calls(db: Database, cup_id: int) -> dict[int, int]:
    """Return the messages that mentioned a cup's entrants at its start and are still up, by their numbers."""
    return dict(db.read_by_key("SELECT number, message FROM start_calls WHERE cup = ?", (cup_id,)))


async def note_start_call(db: Database, cup_id: int, number: int, message: int) -> None:
    """Note the message that mentioned a cup's entrants at its start. Each hundred of them has a number, from 0."""
    await db.write("REPLACE INTO start_calls VALUES (?, ?, ?)", (cup_id, number, message))


async def note_start_call_deleted(db: Database, cup_id: int, number: int) -> None:
    await db.write("DELETE FROM start_calls WHERE cup = ? AND number = ?", (cup_id, number))


async def note_finalists_call(db: Database, cup_id: int, message: int | None) -> None:
    """Note that a cup's finalists have been mentioned, and which message has the buttons for backing, if any."""
    await db.write("UPDATE cups SET finalists_called = 1, finalists_call = ? WHERE id = ?", (message, cup_id))


async def note_end_shown(db: Database, cup_id: int) -> None:
    """Note that a cup's own message need not be brought up to date again, now that the cup has ended."""
    await db.write("UPDATE cups SET end_shown = 1 WHERE id = ?", (cup_id,))


@atomic
def note_end_posted(transaction: Transaction, cup_id: int) -> None:
    """Note that a cup's podium has been posted or given up on, after which nobody needs to know its backers."""
    transaction.execute("UPDATE cups SET end_posted = 1 WHERE id = ?", (cup_id,))
    backers.drop(transaction, cup_id)


async def channel_of_unposted_weekly(db: Database, guild: int) -> int | None:
    """Return the channel of a server's last weekly cup, if that ended without ever having been posted."""
    sql = "SELECT channel, message, end_shown FROM cups WHERE guild = ? AND weekly_at ORDER BY weekly_at DESC LIMIT 1"
    for cup in await db.read(sql, (guild,)):
        if cup.end_shown and not cup.message:
            return int(cup.channel)
    return None
