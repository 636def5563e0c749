"""This module moves the ends of today, this week and this month to suit a new calendar."""

from bot.league.calendar import TURNING, Calendar, Span, month_after
from bot.store.db.database import Transaction
from bot.store.league import periods
from bot.store.league.periods import Period

_HAS_HAD_PLAY = """SELECT 1 FROM periods WHERE guild = ?1
    UNION ALL SELECT 1 FROM tables WHERE guild = ?1 AND dealt_at NOT NULL LIMIT 1"""
_DEALS_IN_PLAY = "SELECT dealt_at FROM tables WHERE guild = ? AND dealt_at < ? ORDER BY dealt_at"
_NEXT_STARTS = "SELECT min(starts) FROM periods WHERE guild = ? AND span = ? AND starts > ?"


def has_had_play(transaction: Transaction, guild: int) -> bool:
    """Tell whether a server has a stored period, or a round in play that will need one."""
    return bool(transaction.execute(_HAS_HAD_PLAY, (guild,)).fetchone())


def reschedule(transaction: Transaction, guild: int, calendar: Calendar, now: float) -> None:
    """Make today, this week and this month end at turns of a new calendar, which must not have been saved yet.

    Neither the week nor the month ends before today does. A server that has had no play has nothing to move.
    """
    if not has_had_play(transaction, guild):
        return
    # A round in play may be from an earlier day that has no row, which the new calendar could give today's date.
    for (dealt_at,) in transaction.execute(_DEALS_IN_PLAY, (guild, now)).fetchall():
        periods.ensure_for_round(transaction, guild, dealt_at, now)
    today, week, month = (periods.ensure_current(transaction, guild, span, now) for span in TURNING)

    today_ends = _set_end(transaction, today, calendar.new_end(Span.DAY, today.turns, now))
    _move_spent_rounds(transaction, today, today_ends)

    week_ends = calendar.new_end(Span.WEEK, week.turns, today_ends - 1)
    _set_end(transaction, week, week_ends)

    next_month_starts = calendar.start_of(month_after(month.first_day))
    month_ends = max(next_month_starts, today_ends, month.starts + 1)
    _set_end(transaction, month, month_ends)


def _set_end(transaction: Transaction, period: Period, wanted: int) -> int:
    """Move a period's end as near to the wanted instant as the next stored period allows, and return the new end.

    Only a wrong clock can have made a later period that is in the way.
    """
    (next_starts,) = transaction.execute(_NEXT_STARTS, (period.guild, period.span, period.starts)).fetchone()
    ends = wanted if next_starts is None else min(wanted, next_starts)
    # The audit checks the length and the date of each day or week that has this mark.
    rescheduled = next_starts is None and period.span is not Span.MONTH
    transaction.execute("UPDATE periods SET ends = ?, rescheduled = ? WHERE id = ?", (ends, rescheduled, period.id))
    return ends


def _move_spent_rounds(transaction: Transaction, today: Period, new_end: int) -> None:
    """Keep the ranked rounds that were spent today with today, since they are stored under the day's end."""
    key = {"guild": today.guild, "period": today.id, "old": today.ends, "new": new_end}
    transaction.execute("UPDATE OR REPLACE days SET ends = :new WHERE guild = :guild AND ends = :old", key)
    sql = """UPDATE seats SET day = :new WHERE day = :old AND round IN (
        SELECT id FROM rounds WHERE day = :period AND week IN (SELECT id FROM periods WHERE guild = :guild))"""
    transaction.execute(sql, key)
