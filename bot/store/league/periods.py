"""This module stores days, weeks and months, which are together called periods.

A period gets a row when it is first needed, and until then is worked out from its server's calendar. A round belongs
for good to the periods in which it was dealt. A change of calendar or a wrong clock can leave stored periods out of
step with the calendar, so a period without a row is always cut to fit between its stored neighbours.
"""

import logging
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from bot.league.calendar import TURNING, Calendar, Span, Turns
from bot.league.champion import least_rounds
from bot.store.db.database import Database, Transaction
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.servers import servers

log = logging.getLogger(__name__)

COLUMNS = "periods.id, periods.guild, span, starts, ends, first_day, state, least_rounds"
"""These are the columns that `Period.from_row` takes."""
ALL_TIME = 0
"""The running totals for all time are stored with this number in place of a period's id."""
SITS_OUT = "SELECT 1 FROM sitting_out WHERE week = ? AND id_hash = ?"
"""This query finds a row if someone was forgotten in a week, so that their rounds in it count on no board."""

_FORGOTTEN_BETWEEN = "SELECT 1 FROM lasting WHERE id_hash IN (?, ?) AND kind = 'forgotten' AND at >= ? AND at < ?"
_LAST_BEGUN = f"""SELECT {COLUMNS} FROM periods WHERE guild = :guild AND span = :span AND starts <= :instant
    ORDER BY starts DESC LIMIT 1"""
_NEXT_START = "SELECT min(starts) FROM periods WHERE guild = :guild AND span = :span AND starts > :instant"
_LAST_BEGUN_AND_LATER = f"""SELECT {COLUMNS} FROM periods WHERE guild = :guild AND span = :span AND starts >= (
        SELECT coalesce(max(starts), :instant) FROM periods WHERE guild = :guild AND span = :span AND starts <= :instant
    ) ORDER BY starts"""
"""This query selects the last period that had begun by an instant, and then every later period."""
_REOPEN_PREMATURE = """UPDATE periods SET state = 'open', closed_at = NULL, least_rounds = NULL, sharpest_due = 0,
        posted_in = NULL, posted_after = NULL, posted_as = NULL, trouble = NULL
    WHERE ends > :now + 3600 AND starts <= :now AND closed_at > ends + 3600 AND NOT EXISTS (
        SELECT 1 FROM periods AS later
        WHERE guild = periods.guild AND span = periods.span AND starts > periods.starts AND state != 'open'
    ) RETURNING id, guild, span"""


class Period(NamedTuple):
    """A period is one day, week or month of one server. It includes the instant `starts`, but not `ends`."""

    id: int | None
    """The id is None if the period has no row, because nothing has happened in it."""
    guild: int
    span: Span
    starts: int
    ends: int
    first_day: date
    state: str = "open"
    """A period is "open" while it takes rounds, "closed" while it waits to be announced, and then "done"."""
    least_rounds: int | None = None
    """The winner needs this many ranked rounds.

    The number is None if the period ended before there were such titles. It is also None while the period is open,
    unless the period is a day in which the allowance was changed.
    """

    @classmethod
    def from_row(cls, row: Iterable[Any]) -> "Period":
        period_id, guild, span, starts, ends, first_day, state, least = row
        return cls(period_id, guild, Span(span), starts, ends, date.fromisoformat(first_day), state, least)

    @property
    def turns(self) -> Turns:
        """Return the period's start, end and date, in the form that a calendar works with."""
        return Turns(self.starts, self.ends, self.first_day)

    def is_open_at(self, instant: float) -> bool:
        """Tell whether the period contains an instant and has not been closed."""
        return self.state == "open" and self.starts <= instant < self.ends

    def rounds_to_win(self, rounds_a_day: int) -> int:
        """Return how many ranked rounds the winner needs, or 0 if the period has no title.

        If the allowance was changed in mid-day, the lowest number applies, so that nobody's chance is taken away.
        """
        if self.state != "open":
            return self.least_rounds or 0
        needed = least_rounds(self.span, rounds_a_day)
        if self.least_rounds:
            return min(needed, self.least_rounds)
        return needed

    @property
    def rounds_condition(self) -> str:
        """Return an SQL condition that picks this period's rows of `rounds`, given `:guild` and `:period`.

        Rounds are indexed by their week, so the condition for a day or a month also names the weeks that it overlaps.
        """
        if self.span is Span.WEEK:
            return "week = :period"
        return f"""rounds.{self.span} = :period AND week IN (SELECT id FROM periods
            WHERE guild = :guild AND span = 'week' AND ends > {self.starts} AND starts < {self.ends})"""


def all_time(guild: int) -> Period:
    """Return the stand-in for a period under which a server's all-time totals are kept."""
    return Period(ALL_TIME, guild, Span.ALL_TIME, 0, 0, date.min)


def current(db: Database, guild: int, span: Span, now: float) -> Period:
    """Return the period that a round dealt now would go into, whether or not it has a row."""
    rows = db.read_by_key(_LAST_BEGUN_AND_LATER, {"guild": guild, "span": span, "instant": now})
    stored = [Period.from_row(row) for row in rows]
    calendar = servers.settings(db, guild).calendar
    return _first_open(guild, span, stored, calendar, now)


def around(db: Database, guild: int, span: Span, instant: float) -> Period:
    """Return the period that contains an instant, whether or not it has a row, and even if it is closed."""
    key = {"guild": guild, "span": span, "instant": instant}
    rows = db.read_by_key(_LAST_BEGUN, key)
    last_begun = Period.from_row(rows[0]) if rows else None
    if last_begun and instant < last_begun.ends:
        return last_begun
    turns = servers.settings(db, guild).calendar.around(span, instant)
    previous_end = last_begun.ends if last_begun else turns.starts
    ((next_start,),) = db.read_by_key(_NEXT_START, key)
    return _fitted_between(guild, span, turns, previous_end, next_start)


def before(db: Database, period: Period) -> Period:
    """Return the period that comes before another of the same span.

    A change of calendar can leave a gap of unplayed hours that has the same date as a neighbour. Such a gap is not
    counted as a period, so the period before the gap is returned.
    """
    previous = around(db, period.guild, period.span, period.starts - 1)
    if previous.id is not None:
        return previous
    before_previous = around(db, period.guild, period.span, previous.starts - 1)
    has_its_own_date = before_previous.first_day < previous.first_day < period.first_day
    return previous if has_its_own_date else before_previous


async def played(db: Database, guild: int, span: Span) -> list[Period]:
    """List a server's periods of one span that have someone on a board, the latest first."""
    sql = f"""SELECT {COLUMNS} FROM periods WHERE guild = :guild AND span = :span
        AND EXISTS (SELECT 1 FROM standings WHERE guild = :guild AND period = periods.id) ORDER BY starts DESC"""
    return [Period.from_row(row) for row in await db.read(sql, {"guild": guild, "span": span})]


def forfeit_query(period: Period, user: int) -> tuple[str, tuple[str, str, int, int]]:
    """Return a query, with its parameters, that finds a row if someone has forfeited a period's title.

    Being forgotten wipes a person's losses, so it forfeits that month's title. For a day or a week the query covers
    no time and finds nothing, since the person sits out the rest of the week instead.
    """
    until = period.ends if period.span is Span.MONTH else period.starts
    return _FORGOTTEN_BETWEEN, (id_hash(period.guild, user), id_hash(EVERY_SERVER, user), period.starts, until)


def ensure_current(transaction: Transaction, guild: int, span: Span, now: float) -> Period:
    """Return the period that a round dealt now would go into, and give it a row if it has none."""
    return _ensure(transaction, guild, span, dealt_at=now, now=now)


def ensure_for_round(transaction: Transaction, guild: int, dealt_at: float, now: float) -> list[Period]:
    """Return the day, the week and the month that a round goes into, and give a row to each that has none."""
    return [_ensure(transaction, guild, span, dealt_at, now) for span in TURNING]


def reopen_premature(transaction: Transaction, now: float) -> None:
    """Reopen each period that was closed while the clock was ahead, and take back its titles.

    Such a period has begun and has over an hour left to run, and yet was closed over an hour after its end. It stays
    closed if a later period of its span has been closed too.
    """
    for period_id, guild, span in transaction.execute(_REOPEN_PREMATURE, {"now": now}).fetchall():
        log.warning("A %s of server %d was closed while this machine's clock was ahead, and is open again", span, guild)
        transaction.execute("DELETE FROM champions WHERE period = ?", (period_id,))
        transaction.execute("DELETE FROM sharpest WHERE period = ?", (period_id,))
        servers.note_role_due(transaction, guild)


def cap_rounds_to_win_open_days(transaction: Transaction, guild: int, old_rounds_a_day: int) -> None:
    """Note that the winners of a server's open days need no more rounds than an outgoing allowance asked of them."""
    sql = """UPDATE periods SET least_rounds = min(coalesce(least_rounds, :least), :least)
        WHERE guild = :guild AND span = 'day' AND state = 'open'"""
    transaction.execute(sql, {"guild": guild, "least": least_rounds(Span.DAY, old_rounds_a_day)})


def _ensure(transaction: Transaction, guild: int, span: Span, dealt_at: float, now: float) -> Period:
    """Return the period of one span that takes a round dealt at an instant, and give it a row if it has none."""
    stored = _last_begun_and_later(transaction, guild, span, dealt_at)
    if stored and stored[0].is_open_at(dealt_at):
        return stored[0]

    calendar = servers.enrol_and_read_settings(transaction, guild).calendar
    # The period that is wanted may have been closed by a wrong clock, so the rows are read again after reopening.
    reopen_premature(transaction, now)
    stored = _last_begun_and_later(transaction, guild, span, dealt_at)
    period = _first_open(guild, span, stored, calendar, dealt_at)
    if period.id is not None:
        return period

    another_has_yet_to_end = any(other.ends > now for other in stored)
    if span is Span.WEEK and period.ends > now and another_has_yet_to_end:
        log.warning("Server %d has a week that lies ahead: this machine's clock is wrong, or it was", guild)
    sql = "INSERT INTO periods (guild, span, starts, ends, first_day) VALUES (?, ?, ?, ?, ?)"
    inserted = transaction.execute(sql, (guild, span, period.starts, period.ends, str(period.first_day)))
    return period._replace(id=inserted.lastrowid)


def _last_begun_and_later(transaction: Transaction, guild: int, span: Span, instant: float) -> list[Period]:
    rows = transaction.execute(_LAST_BEGUN_AND_LATER, {"guild": guild, "span": span, "instant": instant})
    return [Period.from_row(row) for row in rows]


def _first_open(guild: int, span: Span, stored: list[Period], calendar: Calendar, instant: float) -> Period:
    """Return the period that contains an instant or, if that is closed, the first later period that is not.

    `stored` has the last period that had begun by the instant and every later period, in order. If the answer falls
    in a gap between them, it is worked out from the calendar and has no row.
    """
    previous_end = 0
    next_start = None
    for period in stored:
        if period.starts > instant:
            next_start = period.starts
            break
        if period.is_open_at(instant):
            return period
        # This period is over or closed, so the search goes on from no earlier than its end.
        previous_end = period.ends
        instant = max(instant, period.ends)
    return _fitted_between(guild, span, calendar.around(span, instant), previous_end, next_start)


def _fitted_between(guild: int, span: Span, turns: Turns, previous_end: int, next_start: int | None) -> Period:
    """Make a period without a row from a calendar's turns, cut so that it overlaps neither stored neighbour."""
    starts = max(turns.starts, previous_end)
    ends = min(turns.ends, next_start) if next_start else turns.ends
    return Period(None, guild, span, starts, ends, turns.first_day)
