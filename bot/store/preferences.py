"""Each person's preferences in a server."""

from collections.abc import Callable
from contextlib import suppress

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
        found = {}
        for user, chosen in await db.look_up(
            "SELECT user, CAST(chosen AS BLOB) FROM preferences WHERE guild = ?", (guild,)
        ):
            with suppress(ValueError):  # A damaged row is as if nothing had been chosen.
                found[user] = msgspec.json.decode(chosen, type=Preferences)
        db.preferences.setdefault(guild, found)
    return db.preferences[guild]
