"""This module stores each server's row, and the settings in it."""

import logging
from functools import lru_cache

import msgspec

from bot.engine.refusal import Refused
from bot.league.calendar import Span
from bot.league.settings import ServerSettings
from bot.store.db.database import Database, Transaction, atomic

log = logging.getLogger(__name__)

PERSONAL = ("days", "day_cards", "preferences", "drills", "practice", "backers", "reminders", "tips")
"""The rows of these tables have a `guild` and a `user`, and are deleted with either the server or the person."""
_SETTINGS = "SELECT CAST(settings AS BLOB) FROM servers WHERE guild = ?"


def settings(db: Database, guild: int) -> ServerSettings:
    """Return a server's settings, or the usual settings if it has no row."""
    found = db.read_by_key(_SETTINGS, (guild,))
    return _decoded(guild, found[0][0]) if found else ServerSettings()


def is_stored(db: Database, guild: int) -> bool:
    return bool(db.read_by_key(_SETTINGS, (guild,)))


def enrol(transaction: Transaction, guild: int) -> None:
    """Give a server a row if it has none, since everything else that is stored of it refers to that row."""
    transaction.execute("INSERT OR IGNORE INTO servers (guild) VALUES (?)", (guild,))


def enrol_and_read_settings(transaction: Transaction, guild: int) -> ServerSettings:
    """Enrol a server if it is new, and return its settings as a transaction sees them."""
    enrol(transaction, guild)
    (stored,) = transaction.execute(_SETTINGS, (guild,)).fetchone()
    return _decoded(guild, stored)


def save(transaction: Transaction, guild: int, changed: ServerSettings) -> None:
    text = msgspec.json.encode(changed).decode()
    transaction.execute("UPDATE servers SET settings = ? WHERE guild = ?", (text, guild))


def note_role_due(transaction: Transaction, guild: int) -> None:
    """Note that the champion's role may now be on the wrong people."""
    transaction.execute("UPDATE servers SET role_changes_due = role_changes_due + 1 WHERE guild = ?", (guild,))


@atomic
def note_greeting(transaction: Transaction, guild: int) -> bool:
    """Note that a server has been greeted, and return False if it had been greeted before."""
    enrol(transaction, guild)
    sql = "UPDATE servers SET greeted = 1 WHERE guild = ? AND NOT greeted"
    return bool(transaction.execute(sql, (guild,)).rowcount)


@lru_cache(maxsize=1024)
def _decoded(guild: int, stored: bytes) -> ServerSettings:
    """Decode a server's stored settings, or return the usual settings if they are damaged."""
    try:
        chosen = msgspec.json.decode(stored, type=ServerSettings)
        # Well-formed settings may still name rules, a zone or a time that does not exist. Using them finds that out.
        chosen.terms()
        chosen.calendar.around(Span.WEEK, 0)
        chosen.next_cup(0)
    except (ValueError, LookupError, OSError, Refused) as error:
        log.warning("The settings of server %d are damaged, so it has the usual ones: %s", guild, error)
        return ServerSettings()
    return chosen
