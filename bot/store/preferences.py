"""Each person's preferences in a server."""

from collections.abc import Callable

import msgspec

from bot.preferences import Preferences
from bot.store import servers
from bot.store.database import Database

_NONE = Preferences()


async def of(db: Database, guild: int, user: int) -> Preferences:
    return (await _in_server(db, guild)).get(user, _NONE)


async def change(db: Database, guild: int, user: int, edit: Callable[[Preferences], Preferences]) -> Preferences:
    """Nothing is stored of someone who has chosen nothing."""
    everyone = await _in_server(db, guild)
    async with db.transaction() as transaction:
        await servers.settings_within(transaction, guild)
        await transaction.execute("DELETE FROM preferences WHERE guild = ? AND user = ?", (guild, user))
        if (changed := edit(everyone.get(user, _NONE))) != _NONE:
            chosen = msgspec.json.encode(changed).decode()
            await transaction.execute("INSERT INTO preferences VALUES (?, ?, ?)", (guild, user, chosen))
    everyone[user] = changed
    return changed


async def _in_server(db: Database, guild: int) -> dict[int, Preferences]:
    if guild not in db.preferences:
        rows = await db.read("SELECT user, chosen FROM preferences WHERE guild = ?", (guild,))
        db.preferences.setdefault(guild, {user: msgspec.json.decode(chosen, type=Preferences) for user, chosen in rows})
    return db.preferences[guild]
