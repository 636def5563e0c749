"""A change of calendar makes no stub, and no second allowance for a date."""

import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from bot.engine.table.commands import Actor
from bot.league.calendar import Calendar, Span
from bot.store.db import files
from bot.store.league import closing, periods, settings
from bot.store.rounds import records
from tests.store.games import HERE, stand_alone, tables_on
from tests.store.league.test_periods import HOUR, faults

NEW_YORK = Calendar("America/New_York")
ZONES = "UTC", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu", "Europe/London"


def utc(day, hour, minute=0):
    """Return an instant in January 2026, whose first Monday is the 5th."""
    return int(datetime(2026, 1, day, hour, minute, tzinfo=UTC).timestamp())


class League:
    def __init__(self, db, stack, now):
        self.db = db
        self.stack = stack
        self.now = now
        self.tables = tables_on(db, lambda: self.now)

    async def choose(self, **chosen):
        await settings.change(self.db, HERE.guild, self.now, lambda old: replace(old, **chosen))

    async def play(self):
        self.stack("As 9h Kd 8c")
        await stand_alone(self.tables, Actor(1, "Ann"), HERE.owned_by(1))

    async def restart(self):
        await self.tables.stop()
        self.tables = tables_on(self.db, lambda: self.now)
        await self.tables.load()

    def current(self, span):
        return periods.current(self.db, HERE.guild, span, self.now)

    def ranked_rounds(self):
        with files.reading(self.db.path) as connection:
            return [one for one in records.every_round(connection) if one.seats[0].ranked]


@pytest.mark.parametrize(
    ("now", "calendar", "today_ends", "week_ends"),
    [
        (utc(8, 15), NEW_YORK, utc(9, 5), utc(12, 5)),
        (utc(12, 0, 30), NEW_YORK, utc(13, 5), utc(19, 5)),
        (utc(8, 15), Calendar("Europe/Berlin"), utc(8, 23), utc(11, 23)),
        (utc(8, 23, 30), Calendar("Europe/Berlin"), utc(9, 23), utc(11, 23)),
        (utc(8, 15), Calendar(hour=20), utc(9, 20), utc(12, 20)),
        (utc(6, 15), Calendar(day=2), utc(7, 0), utc(14, 0)),
        (utc(6, 15), Calendar(day=4), utc(7, 0), utc(9, 0)),
    ],
    ids=["Thursday", "Sunday evening", "earlier", "just too late", "the same date", "two days on", "three days back"],
)
async def test_each_ends_at_the_nearest_turn_that_is_ahead(db, stack, now, calendar, today_ends, week_ends):
    league = League(db, stack, now)
    await league.play()
    await league.choose(calendar=calendar)
    await league.tables.stop()
    assert league.current(Span.DAY).ends == today_ends
    assert league.current(Span.WEEK).ends == week_ends


async def test_a_server_that_has_never_played_takes_up_the_new_calendar_at_once(db, stack):
    league = League(db, stack, utc(12, 0, 30))
    await league.choose(calendar=NEW_YORK)
    assert league.current(Span.WEEK).turns == NEW_YORK.around(Span.WEEK, league.now)


@pytest.mark.parametrize("seed", range(6))
async def test_any_run_of_changes_leaves_whole_periods_with_names_of_their_own(db, stack, seed):
    rng = random.Random(seed)
    league = League(db, stack, utc(1, 0) + 55 * 24 * HOUR)  # Summer time begins in the run.
    await league.choose(rounds_a_day=1)
    await league.play()
    instants = []
    for _ in range(120):
        instants.append(league.now)
        for _ in range(rng.choice([0, 0, 1, 3])):
            await league.choose(calendar=Calendar(rng.choice(ZONES), rng.randrange(7), rng.randrange(24)))
        if rng.random() < 0.2:
            await league.restart()
        await league.play()
        league.now += rng.randint(1, 11 * HOUR)
        await closing.close_due(db, league.now)
    await league.tables.stop()

    days, weeks = [(await periods.played(db, HERE.guild, span))[::-1] for span in (Span.DAY, Span.WEEK)]
    for lived, shortest in ((days, 11 * HOUR), (weeks, 83 * HOUR)):
        assert all(sum(one.starts <= at < one.ends for one in lived) == 1 for at in instants)
        assert all(one.ends == later.starts and one.first_day < later.first_day for one, later in pairwise(lived))
        assert min(one.ends - one.starts for one in lived) >= shortest
    dates = Counter(periods.around(db, HERE.guild, Span.DAY, one.dealt_at).first_day for one in league.ranked_rounds())
    assert dates == {day.first_day: 1 for day in days}
    assert faults(db) == []


@pytest.mark.parametrize("tampering", ["ends = starts + 7200 WHERE span = 'week'", "first_day = '2026-01-09'"])
async def test_the_audit_finds_a_stub_or_a_repeated_date(db, stack, tampering):
    league = League(db, stack, utc(8, 15))
    await league.play()
    await league.choose(calendar=NEW_YORK)
    league.now = utc(9, 15)
    await league.play()
    await league.tables.stop()
    await db.write(f"UPDATE periods SET {tampering}")
    assert "a stub, or repeated its date" in str(faults(db))
