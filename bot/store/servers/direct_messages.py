"""This module stores which conversations are one person's direct message with the bot.

Such a conversation is deleted when that person is forgotten.
"""

from bot.store.db.database import Database


def person_in(db: Database, guild: int) -> int | None:
    """Return whose direct message a conversation is, or None for a server or a group."""
    found = db.read_by_key("SELECT direct_with FROM servers WHERE guild = ?", (guild,))
    return found[0][0] if found else None


async def enrol(db: Database, guild: int, person: int) -> None:
    """Note whose direct message a conversation is, even if nothing else is stored of it."""
    sql = "INSERT INTO servers (guild, direct_with) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET direct_with = ?2"
    await db.write(sql, (guild, person))


async def note_person(db: Database, guild: int, person: int | None) -> None:
    """Note whose direct message a conversation is, or that it is a group, if anything is stored of it."""
    if db.read_by_key("SELECT 1 FROM servers WHERE guild = ? AND direct_with IS NOT ?", (guild, person)):
        await db.write("UPDATE servers SET direct_with = ? WHERE guild = ?", (person, guild))
