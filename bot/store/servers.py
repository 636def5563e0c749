"""Each server's settings, and whether the bot is still in it."""

import json
from collections.abc import Collection

import msgspec

from bot.league.settings import ServerSettings
from bot.store.database import Database, Transaction

KEPT_AFTER_REMOVAL_SECONDS = 30 * 24 * 60 * 60
_SETTINGS = "SELECT settings FROM servers WHERE guild = ?"


async def settings(db: Database, guild: int) -> ServerSettings:
    if guild not in db.settings:
        db.settings.setdefault(guild, _decoded(await db.read(_SETTINGS, (guild,))))  # A change meanwhile is newer.
    return db.settings[guild]


async def settings_within(transaction: Transaction, guild: int) -> ServerSettings:
    """The settings as a transaction sees them, with the server enrolled if it is new."""
    await transaction.execute("INSERT OR IGNORE INTO servers (guild) VALUES (?)", (guild,))
    return _decoded(await transaction.read(_SETTINGS, (guild,)))


async def save(transaction: Transaction, guild: int, changed: ServerSettings) -> None:
    text = msgspec.json.encode(changed).decode()
    await transaction.execute("UPDATE servers SET settings = ? WHERE guild = ?", (text, guild))


async def recrown(transaction: Transaction, guild: int) -> None:
    """Note that the champion's role may now be on the wrong people."""
    await transaction.execute("UPDATE servers SET crowns_due = crowns_due + 1 WHERE guild = ?", (guild,))


async def note_departures(db: Database, present: Collection[int], now: float) -> None:
    """Note which servers the bot has left or rejoined, and delete those that it left long enough ago."""
    async with db.transaction() as transaction:
        await transaction.execute(
            """UPDATE servers SET removed_at = iif(removed_at IS NULL, :now, NULL)
            WHERE (removed_at IS NULL) != (guild IN (SELECT value FROM json_each(:present)))""",
            {"now": now, "present": json.dumps(list(present))},
        )
        sql = "DELETE FROM servers WHERE removed_at <= ? RETURNING guild"
        for (guild,) in await transaction.read(sql, (now - KEPT_AFTER_REMOVAL_SECONDS,)):
            db.settings.pop(guild, None)
            db.preferences.pop(guild, None)


async def note_greeting(db: Database, guild: int) -> bool:
    """False if the server has been greeted before."""
    async with db.transaction() as transaction:
        await settings_within(transaction, guild)
        return bool(
            await transaction.execute("UPDATE servers SET greeted = 1 WHERE guild = ? AND NOT greeted", (guild,))
        )


def _decoded(found: list[tuple[str]]) -> ServerSettings:
    return msgspec.json.decode(found[0][0], type=ServerSettings) if found else ServerSettings()
