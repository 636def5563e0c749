"""This module stores which set of slash commands Discord was last told of."""

from bot.store.db.database import Database


async def digest(db: Database, application: int) -> str | None:
    """Return the hash of the commands that were last sent for an application, or None if none have been sent."""
    found = await db.read("SELECT digest FROM synced_commands WHERE application = ?", (application,))
    return found[0][0] if found else None


async def remember(db: Database, application: int, digest: str) -> None:
    await db.write("INSERT OR REPLACE INTO synced_commands VALUES (?, ?)", (application, digest))
