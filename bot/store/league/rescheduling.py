"""Moving the ends of today, this week and this month to suit a new calendar."""

from bot.league.calendar import TURNING, Calendar, Span, month_after
from bot.store.db.database import Transaction
from bot.store.league import periods
from bot.store.league.periods import Period

_HAS_HAD_PLAY = """SELECT 1 FROM periods WHERE guild = ?1
    UNION ALL SELECT 1 FROM tables WHERE guild = ?1 AND dealt_at NOT NULL LIMIT 1"""
_NEXT_STARTS = "SELECT min(starts) FROM periods WHERE guild = ? AND span = ? AND starts > ?"


def has_had_play(transaction: Transaction, guild: int) -> bool:
    return bool(transaction.execute(_HAS_HAD_PLAY, (guild,)).fetchone())


def reschedule(transaction: Transaction, guild: int, calendar: Calendar, now: float) -> None:
    """Give each a new end, before the new calendar is saved. The week and the month do not end before today does."""
    if not has_had_play(transaction, guild):
        return
    today, week, month = (periods.ensure_current(transaction, guild, span, now) for span in TURNING)
    today_ends = _set_end(transaction, today, calendar.new_end(Span.DAY, today.turns, now))
    _move_allowances(transaction, today, today_ends)
    _set_end(transaction, week, calendar.new_end(Span.WEEK, week.turns, today_ends - 1))
    _set_end(transaction, month, max(calendar.start_of(month_after(month.first_day)), today_ends, month.starts + 1))


def _set_end(transaction: Transaction, period: Period, wanted: int) -> int:
    """Return the end that it has got. Only a wrong clock can have made a later period that is in the way."""
    (next_starts,) = transaction.execute(_NEXT_STARTS, (period.guild, period.span, period.starts)).fetchone()
    ends = min(wanted, next_starts or wanted)
    sql = "UPDATE periods SET ends = ?, rescheduled = ? WHERE id = ?"
    transaction.execute(sql, (ends, next_starts is None and period.span is not Span.MONTH, period.id))
    return ends


def _move_allowances(transaction: Transaction, today: Period, new_end: int) -> None:
    """Keep what has been spent today with today, since it is stored under the day's end."""
    key = {"guild": today.guild, "period": today.id, "old": today.ends, "new": new_end}
    transaction.execute("UPDATE OR REPLACE days SET ends = :new WHERE guild = :guild AND ends = :old", key)
    sql = """UPDATE seats SET day = :new WHERE day = :old AND round IN (
        SELECT id FROM rounds WHERE day = :period AND week IN (SELECT id FROM periods WHERE guild = :guild))"""
    transaction.execute(sql, key)
