"""This module stores who has asked to be mentioned at a server's next weekly cup. One request gives one mention."""

from bot.engine.refusal import Refused
from bot.language.phrases import phrase
from bot.store.db.database import Database, Transaction, atomic

MOST = 100
"""Discord lets one message mention this many people."""


@atomic
def ask(transaction: Transaction, guild: int, user: int) -> None:
    """Note that someone wants a mention when the next weekly cup is called. Raise `Refused` if too many have asked."""
    sql = "SELECT count(*) FROM reminders WHERE guild = ? AND user != ? AND cup IS NULL"
    (others,) = transaction.execute(sql, (guild, user)).fetchone()
    if others >= MOST:
        raise Refused(phrase("The bot can remind only {number} people, and so many have asked.", number=MOST))
    transaction.execute("REPLACE INTO reminders VALUES (?, ?, NULL)", (guild, user))


async def undo(db: Database, guild: int, user: int) -> None:
    """Take back someone's request for a mention."""
    await db.write("DELETE FROM reminders WHERE guild = ? AND user = ?", (guild, user))


async def drop_all(db: Database, guild: int) -> None:
    if db.read_by_key("SELECT 1 FROM reminders WHERE guild = ? LIMIT 1", (guild,)):
        await db.write("DELETE FROM reminders WHERE guild = ?", (guild,))


def assign(transaction: Transaction, guild: int, cup: int) -> None:
    """Give a server's reminders to the weekly cup that is being called."""
    transaction.execute("UPDATE reminders SET cup = ? WHERE guild = ?", (cup, guild))


def people(db: Database, guild: int, cup: int) -> list[int]:
    """List the people whom a cup's call is to mention."""
    found = db.read_by_key("SELECT user FROM reminders WHERE guild = ? AND cup = ? LIMIT ?", (guild, cup, MOST))
    return [user for (user,) in found]


def drop_those_sent(transaction: Transaction, guild: int, cup: int) -> None:
    """Drop a cup's reminders if its call was posted. Otherwise they wait for the next cup."""
    sql = "DELETE FROM reminders WHERE guild = ?1 AND cup = ?2 AND (SELECT message FROM cups WHERE id = ?2)"
    transaction.execute(sql, (guild, cup))
