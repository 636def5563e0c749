"""This module works out when a server's weekly cups start. An evening has one cup, however its time is changed."""

from bot.store.db.database import Database
from bot.store.servers import servers

_ONE_EVENING_SECONDS = 12 * 3600
_LONGEST_HOLD_UP_SECONDS = 2 * 3600
_HOLDS_UP = """SELECT 1 FROM cups WHERE guild = ? AND channel = ? AND stage IN ('heats', 'final') AND started_at <= ?"""
_CALLED_NEAR = f"""SELECT 1 FROM cups WHERE guild = ?1
    AND weekly_at > ?2 - {_ONE_EVENING_SECONDS} AND weekly_at < ?2 + {_ONE_EVENING_SECONDS}
    AND (weekly_at = ?2 OR stage != 'cancelled')"""


def is_taken(db: Database, guild: int, starts: float) -> bool:
    """Tell whether a weekly cup has been called for this time, or for that evening and not cancelled."""
    return bool(db.read_by_key(_CALLED_NEAR, (guild, starts)))


def next_to_call(db: Database, guild: int, now: float) -> int | None:
    """Return the start of the next weekly cup that has not been called, or None if the server has no weekly cup.

    The start can be up to two hours in the past, if another cup in the same channel is holding the weekly cup up.
    """
    settings = servers.settings(db, guild)
    if not settings.weekly_cup:
        return None
    starts = settings.next_cup(now - _LONGEST_HOLD_UP_SECONDS)
    if starts and starts <= now:
        is_held_up = db.read_by_key(_HOLDS_UP, (guild, settings.weekly_cup.channel, starts))
        if not is_held_up:
            starts = settings.next_cup(now)
    while starts and is_taken(db, guild, starts):
        starts = settings.next_cup(starts)
    return starts


def waiting(db: Database, guild: int) -> tuple[int, float] | None:
    """Return the channel and the start of the weekly cup that is waiting for entrants, or None if no cup is."""
    sql = "SELECT channel, deadline FROM cups WHERE guild = ? AND weekly_at AND stage = 'entry'"
    return next(iter(db.read_by_key(sql, (guild,))), None)


def next_start(db: Database, guild: int, now: float) -> float | None:
    """Return when the next weekly cup starts, whether or not it has been called already."""
    if called := waiting(db, guild):
        _channel, starts = called
        return starts
    return next_to_call(db, guild, now)
