"""Each person's preferences in a server."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from bot.preferences import Preferences
from bot.store.db.database import Database, Transaction, atomic
from bot.store.servers import servers

_NONE = Preferences()
_ROW = "user, CAST(chosen AS BLOB)"


async def of(db: Database, guild: int, user: int) -> Preferences:
    return (await _in_server(db, guild)).get(user, _NONE)


async def change(db: Database, guild: int, user: int, edit: Callable[[Preferences], Preferences]) -> Preferences:
    """`edit` must be pure, since it runs on the writer's thread."""
    everyone = await _in_server(db, guild)
    everyone[user] = changed = await _change(db, guild, user, edit)
    return changed


@atomic
def _change(transaction: Transaction, guild: int, user: int, edit: Callable[[Preferences], Preferences]) -> Preferences:
    """Nothing is stored of someone who has chosen nothing."""
    servers.enrol(transaction, guild)
    stored = transaction.execute(
        f"DELETE FROM preferences WHERE guild = ? AND user = ? RETURNING {_ROW}", (guild, user)
    )
    if (changed := edit(_decoded(stored.fetchall()).get(user, _NONE))) != _NONE:
        chosen = msgspec.json.encode(changed).decode()
        transaction.execute("INSERT INTO preferences VALUES (?, ?, ?)", (guild, user, chosen))
    return changed


async def _in_server(db: Database, guild: int) -> dict[int, Preferences]:
    if guild not in db.preferences:
        stored = await db.look_up(f"SELECT {_ROW} FROM preferences WHERE guild = ?", (guild,))
        db.preferences.setdefault(guild, _decoded(stored))
    return db.preferences[guild]


def _decoded(stored: list[tuple[int, bytes]]) -> dict[int, Preferences]:
    found = {}
    for user, chosen in stored:
        with suppress(ValueError):  # A damaged row is as if nothing had been chosen.
            found[user] = msgspec.json.decode(chosen, type=Preferences)
    return found
