"""This module stores each person's preferences in a server."""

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
    """Apply an edit to someone's preferences, and return them. Nothing is stored of someone who has chosen nothing.

    The edit must be a pure function, since it runs on the writer's thread.
    """
    servers.enrol(transaction, guild)
    stored = transaction.execute(_CHOSEN, (guild, user)).fetchall()
    changed = edit(_decoded(stored))
    transaction.execute("DELETE FROM preferences WHERE guild = ? AND user = ?", (guild, user))
    if changed != Preferences():
        chosen = msgspec.json.encode(changed).decode()
        transaction.execute("INSERT INTO preferences VALUES (?, ?, ?)", (guild, user, chosen))
    return changed


def _decoded(stored: list[tuple[bytes]]) -> Preferences:
    """Decode the row that a query found. If there is no row, or it is damaged, return the usual preferences."""
    with suppress(IndexError, ValueError):
        return msgspec.json.decode(stored[0][0], type=Preferences)
    return Preferences()
