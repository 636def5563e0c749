"""Each person's preferences in a server."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from bot.preferences import Preferences
from bot.store.db.database import Database, Transaction, atomic
from bot.store.servers import servers

_CHOSEN = "SELECT CAST(chosen AS BLOB) FROM preferences WHERE guild = ? AND user = ?"


def of(db: Database, guild: int, user: int) -> Preferences:
    return _decoded(db.read_by_key(_CHOSEN, (guild, user)))


@atomic
def change(transaction: Transaction, guild: int, user: int, edit: Callable[[Preferences], Preferences]) -> Preferences:
    """Nothing is stored of someone who has chosen nothing. `edit` must be pure: it runs on the writer's thread."""
    servers.enrol(transaction, guild)
    changed = edit(_decoded(transaction.execute(_CHOSEN, (guild, user)).fetchall()))
    transaction.execute("DELETE FROM preferences WHERE guild = ? AND user = ?", (guild, user))
    if changed != Preferences():
        chosen = msgspec.json.encode(changed).decode()
        transaction.execute("INSERT INTO preferences VALUES (?, ?, ?)", (guild, user, chosen))
    return changed


def _decoded(stored: list[tuple[bytes]]) -> Preferences:
    with suppress(IndexError, ValueError):  # A damaged row is as if nothing had been chosen.
        return msgspec.json.decode(stored[0][0], type=Preferences)
    return Preferences()
