"""This module stores where each server's standing board is, and what it was last made to show."""

from typing import NamedTuple

from bot.store.db.database import Database, Transaction, atomic
from bot.store.servers import servers


class Posting(NamedTuple):
    channel: int
    message: int
    digest: str
    """The digest is a hash of what the message shows."""
    edited_at: float


async def load(db: Database) -> dict[int, Posting]:
    """Return the posting of every standing board, by server."""
    sql = "SELECT guild, channel, message, digest, edited_at FROM standing_boards"
    return {guild: Posting(*posting) for guild, *posting in await db.read(sql)}


@atomic
def save(transaction: Transaction, guild: int, posting: Posting) -> None:
    servers.enrol(transaction, guild)
    transaction.execute("REPLACE INTO standing_boards VALUES (?, ?, ?, ?, ?)", (guild, *posting))


async def delete(db: Database, guild: int) -> None:
    await db.write("DELETE FROM standing_boards WHERE guild = ?", (guild,))
