"""Days, weeks and months are rows, made when first needed. A round belongs for good to those of its deal."""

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
ALL_TIME = 0
"""Stands for a period's id in the running totals."""
SITS_OUT = "SELECT 1 FROM sitting_out WHERE week = ? AND id_hash = ?"
"""Whether someone's rounds count on no board in a week, since they were forgotten in it."""
_FORGOTTEN_IN = "SELECT 1 FROM lasting WHERE id_hash IN (?, ?) AND kind = 'forgotten' AND at >= ? AND at < ?"
_ITS_OWN = "FROM periods WHERE guild = ?1 AND span = ?2"
_FROM_NOW_ON = f"""SELECT {COLUMNS} {_ITS_OWN}
    AND starts >= (SELECT coalesce(max(starts), ?3) {_ITS_OWN} AND starts <= ?3) ORDER BY starts"""


class Period(NamedTuple):
    id: int | None
    """None for one in which nothing has happened."""
    guild: int
    span: Span
    starts: int
    ends: int
    first_day: date
    state: str = "open"
    least_rounds: int | None = None
    """For its winner. None if it ended before there were such titles, and as a rule while it is open."""

    @classmethod
    def stored(cls, row: Iterable[Any]) -> "Period":
        id_, guild, span, starts, ends, first_day, *rest = row
        return cls(id_, guild, Span(span), starts, ends, date.fromisoformat(first_day), *rest)

    @property
    def turns(self) -> Turns:
        return Turns(self.starts, self.ends, self.first_day)

    def takes(self, instant: float) -> bool:
        return self.state == "open" and self.starts <= instant < self.ends

    def rounds_to_win(self, rounds_a_day: int) -> int:
        """0 if it has no title. An allowance that is raised in mid-day takes nobody's chance away."""
        if self.state != "open":
            return self.least_rounds or 0
        needed = least_rounds(self.span, rounds_a_day)
        return min(needed, self.least_rounds or needed)

    @property
    def its_rounds(self) -> str:
        """A condition on `rounds`, in which the index of their weeks does the work."""
        if self.span is Span.WEEK:
            return "week = :period"
        return f"""rounds.{self.span} = :period AND week IN (SELECT id FROM periods
            WHERE guild = :guild AND span = 'week' AND ends > {self.starts} AND starts < {self.ends})"""


def all_time(guild: int) -> Period:
    return Period(ALL_TIME, guild, Span.ALL_TIME, 0, 0, date.min)


def current(db: Database, guild: int, span: Span, now: float) -> Period:
    """The one that a round would go into, whether or not it has a row."""
    return _to_fill(
        guild, span, db.read_by_key(_FROM_NOW_ON, (guild, span, now)), servers.settings(db, guild).calendar, now
    )


def around(db: Database, guild: int, span: Span, instant: float) -> Period:
    """The one that holds an instant, whether or not it has a row."""
    sql = f"SELECT {COLUMNS} {_ITS_OWN} AND starts <= ?3 ORDER BY starts DESC LIMIT 1"
    earlier = next(map(Period.stored, db.read_by_key(sql, (guild, span, instant))), None)
    if earlier and instant < earlier.ends:
        return earlier
    ((latest,),) = db.read_by_key(f"SELECT min(starts) {_ITS_OWN} AND starts > ?3", (guild, span, instant))
    turns = servers.settings(db, guild).calendar.around(span, instant)
    return _fitted(guild, span, turns, earlier.ends if earlier else turns.starts, latest)


def before(db: Database, period: Period) -> Period:
    """A change of calendar can leave some unplayed hours with a neighbour's date, which are passed over."""
    last = around(db, period.guild, period.span, period.starts - 1)
    if last.id is not None:
        return last
    earlier = around(db, period.guild, period.span, last.starts - 1)
    return last if earlier.first_day < last.first_day < period.first_day else earlier


def wiped(period: Period, user: int) -> tuple[str, tuple[str, str, int, int]]:
    """A query for whether someone wiped a month's losses by being forgotten. In a week, they sit the rest out."""
    ends = period.ends if period.span is Span.MONTH else period.starts
    return _FORGOTTEN_IN, (id_hash(period.guild, user), id_hash(EVERY_SERVER, user), period.starts, ends)


def ensure_current(
    transaction: Transaction, guild: int, span: Span, now: float, holding: float | None = None
) -> Period:
    """The present one, or that of a round dealt at an earlier instant, with a row made for it if need be."""
    key = guild, span, holding or now
    if (row := transaction.execute(_FROM_NOW_ON, key).fetchone()) and (latest := Period.stored(row)).takes(key[2]):
        return latest
    calendar = servers.settings_within(transaction, guild).calendar
    reopen_premature(transaction, now)
    rows = transaction.execute(_FROM_NOW_ON, key).fetchall()
    period = _to_fill(guild, span, rows, calendar, holding or now)
    if period.id is not None:
        return period
    if span is Span.WEEK and any(Period.stored(row).ends > now for row in rows) and period.ends > now:
        log.warning("Server %d has a week that lies ahead: this machine's clock is wrong, or it was", guild)
    sql = "INSERT INTO periods (guild, span, starts, ends, first_day) VALUES (?, ?, ?, ?, ?)"
    made = transaction.execute(sql, (guild, span, period.starts, period.ends, str(period.first_day)))
    return period._replace(id=made.lastrowid)


def of_a_round(transaction: Transaction, guild: int, now: float, dealt_at: float) -> list[Period]:
    return [ensure_current(transaction, guild, span, now, dealt_at) for span in TURNING]


def reopen_premature(transaction: Transaction, now: float) -> None:
    """Reopen the last closed period of each span, if it was closed after a jump of the clock that has been mended."""
    sql = """UPDATE periods SET state = 'open', closed_at = NULL, least_rounds = NULL, sharpest_due = 0,
            posted_in = NULL, posted_after = NULL, posted_as = NULL, trouble = NULL
        WHERE ends > :now + 3600 AND starts <= :now AND closed_at > ends + 3600 AND NOT EXISTS (
            SELECT 1 FROM periods AS later
            WHERE guild = periods.guild AND span = periods.span AND starts > periods.starts AND state != 'open'
        ) RETURNING id, guild, span"""
    for period, guild, span in transaction.execute(sql, {"now": now}).fetchall():
        log.warning("A %s of server %d was closed while this machine's clock was ahead, and is open again", span, guild)
        transaction.execute("DELETE FROM champions WHERE period = ?", (period,))
        transaction.execute("DELETE FROM sharpest WHERE period = ?", (period,))
        servers.note_role_due(transaction, guild)


def hold_days_to(transaction: Transaction, guild: int, rounds_a_day: int) -> None:
    """Before this allowance changes, note what it asked of the winners of days that have had play."""
    sql = "UPDATE periods SET least_rounds = min(coalesce(least_rounds, ?3), ?3) WHERE guild = ?1 AND span = ?2"
    transaction.execute(f"{sql} AND state = 'open'", (guild, Span.DAY, least_rounds(Span.DAY, rounds_a_day)))


async def played(db: Database, guild: int, span: Span) -> list[Period]:
    """Those that have something on a board, latest first."""
    sql = f"""SELECT {COLUMNS} {_ITS_OWN}
        AND EXISTS (SELECT 1 FROM standings WHERE guild = ?1 AND period = periods.id) ORDER BY starts DESC"""
    return list(map(Period.stored, await db.read(sql, (guild, span))))


def _to_fill(guild: int, span: Span, rows: list[Any], calendar: Calendar, now: float) -> Period:
    """The first that is not closed, from now on."""
    earliest, latest = 0, None
    for period in map(Period.stored, rows):
        if period.starts > now:
            latest = period.starts
            break
        if period.takes(now):
            return period
        earliest, now = period.ends, max(now, period.ends)
    return _fitted(guild, span, calendar.around(span, now), earliest, latest)


def _fitted(guild: int, span: Span, turns: Turns, earliest: int, latest: int | None) -> Period:
    """One without a row, cut to fit between its neighbours."""
    starts, ends, first_day = turns
    return Period(None, guild, span, max(starts, earliest), min(ends, latest or ends), first_day)
