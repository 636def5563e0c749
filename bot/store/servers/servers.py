"""Each server's row, and its settings."""

import logging
from functools import lru_cache

import msgspec

from bot.engine.refusal import Refused
from bot.league.calendar import Span
from bot.league.settings import ServerSettings
from bot.store.db.database import Database, Transaction, atomic

log = logging.getLogger(__name__)

PERSONAL = ("days", "day_cards", "preferences", "drills", "practice", "backers", "reminders", "tips")
"""The tables whose rows have a `guild` and a `user`, and are deleted with either."""
_SETTINGS = "SELECT CAST(settings AS BLOB) FROM servers WHERE guild = ?"


def settings(db: Database, guild: int) -> ServerSettings:
    return next((_decoded(guild, *row) for row in db.read_by_key(_SETTINGS, (guild,))), ServerSettings())


def is_stored(db: Database, guild: int) -> bool:
    return bool(db.read_by_key(_SETTINGS, (guild,)))


def enrol(transaction: Transaction, guild: int) -> None:
    """Give a new server the row that everything of its own refers to."""
    transaction.execute("INSERT OR IGNORE INTO servers (guild) VALUES (?)", (guild,))


def settings_within(transaction: Transaction, guild: int) -> ServerSettings:
    """The settings as a transaction sees them, with the server enrolled if it is new."""
    enrol(transaction, guild)
    return _decoded(guild, *transaction.execute(_SETTINGS, (guild,)).fetchone())


def save(transaction: Transaction, guild: int, changed: ServerSettings) -> None:
    text = msgspec.json.encode(changed).decode()
    transaction.execute("UPDATE servers SET settings = ? WHERE guild = ?", (text, guild))


def note_role_due(transaction: Transaction, guild: int) -> None:
    """Note that the champion's role may now be on the wrong people."""
    transaction.execute("UPDATE servers SET role_changes_due = role_changes_due + 1 WHERE guild = ?", (guild,))


@atomic
def note_greeting(transaction: Transaction, guild: int) -> bool:
    """False if the server has been greeted before."""
    enrol(transaction, guild)
    return bool(
        transaction.execute("UPDATE servers SET greeted = 1 WHERE guild = ? AND NOT greeted", (guild,)).rowcount
    )


@lru_cache(maxsize=1024)
def _decoded(guild: int, stored: bytes) -> ServerSettings:
    try:
        chosen = msgspec.json.decode(stored, type=ServerSettings)
        chosen.terms()
        chosen.calendar.around(Span.WEEK, 0)
        chosen.next_cup(0)
    except (ValueError, LookupError, OSError, Refused) as error:
        log.warning("The settings of server %d are damaged, so it has the usual ones: %s", guild, error)
        return ServerSettings()
    return chosen
