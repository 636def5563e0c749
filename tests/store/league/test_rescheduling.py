"""These tests check that a change of calendar makes no very short period, and no second allowance for a date."""

import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import pairwise

import pytest

from bot.engine.round.state import Move
from bot.engine.table.commands import Enter, Play
from bot.league.calendar import Calendar, Span, Turns
from bot.store.db import files
from bot.store.league import closing, days, periods, settings
from bot.store.rounds import records
from tests.chat.club import WIN
from tests.store.games import ANN, HERE, HOME, stand_alone, tables_on
from tests.store.league.test_periods import HOUR, faults

NEW_YORK = Calendar("America/New_York")
ANNS_TABLE = HERE.owned_by(ANN.id)
ZONES = "UTC", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu", "Europe/London"


def utc(day, hour, minute=0):
    """Return an instant in January 2026, whose first Monday is the 5th."""
    return int(datetime(2026, 1, day, hour, minute, tzinfo=UTC).timestamp())


class League:
    """A league is one server in which Ann plays alone, at whatever time a test sets as `now`."""

    def __init__(self, db, stack, now):
        self.db = db
        self.stack = stack
        self.now = now
        self.tables = tables_on(db, lambda: self.now)

    async def choose(self, **chosen):
        await settings.change(self.db, HERE.guild, self.now, lambda old: replace(old, **chosen))

    async def play(self):
        self.stack("As 9h Kd 8c")
        await stand_alone(self.tables, ANN, ANNS_TABLE)

    async def deal(self):
        """Deal a round that stays in play until `stand` is called."""
        self.stack(WIN)
        await self.tables.enter(ANNS_TABLE, HOME, Enter(ANN), insist=False)

    async def stand(self):
        await self.tables.request(ANNS_TABLE, Play(ANN, Move.STAND))

    async def restart(self):
        await self.tables.stop()
        self.tables = tables_on(self.db, lambda: self.now)
        await self.tables.load()

    def current(self, span):
        return periods.current(self.db, HERE.guild, span, self.now)

    def ranked_rounds(self):
        with files.reading(self.db.path) as connection:
            return [record for record in records.every_round(connection) if record.seats[0].ranked]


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


async def test_a_month_does_not_end_before_today_does(db, stack):
    league = League(db, stack, utc(31, 23, 30))  # February has already begun in Berlin.
    await league.play()
    await league.choose(calendar=Calendar("Europe/Berlin"))
    await league.tables.stop()
    today = league.current(Span.DAY)
    month = league.current(Span.MONTH)
    assert today.ends == utc(31, 23) + 24 * HOUR
    assert month.first_day == date(2026, 1, 1)
    assert month.ends == today.ends


async def test_a_first_round_that_is_in_play_through_a_change_keeps_its_day_and_what_it_spent(db, stack):
    league = League(db, stack, utc(12, 0, 30))  # It is still the 11th in New York.
    await league.deal()
    await league.choose(calendar=NEW_YORK)
    today = league.current(Span.DAY)
    assert today.id is not None
    assert today.turns == Turns(utc(12, 0), utc(13, 5), date(2026, 1, 12))
    assert days.spent(db, HERE.guild, ANN.id, today.ends) == 1

    await league.stand()
    await league.tables.stop()
    assert await periods.played(db, HERE.guild, Span.DAY) == [today]
    assert faults(db) == []


@pytest.mark.parametrize("calendar", [NEW_YORK, Calendar("Europe/Berlin")], ids=["behind", "ahead"])
async def test_a_round_in_play_since_yesterday_gives_yesterday_a_row_after_a_change(db, stack, calendar):
    league = League(db, stack, utc(8, 23, 59))
    await league.deal()
    league.now = utc(9, 0, 1)
    await league.choose(calendar=calendar)
    await league.stand()
    await league.tables.stop()
    (yesterday,) = await periods.played(db, HERE.guild, Span.DAY)
    assert yesterday.first_day == date(2026, 1, 8)
    assert yesterday.starts == utc(8, 0)
    assert yesterday.ends == league.current(Span.DAY).starts
    assert faults(db) == []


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

    played_days = await periods.played(db, HERE.guild, Span.DAY)
    played_weeks = await periods.played(db, HERE.guild, Span.WEEK)
    for latest_first, shortest in ((played_days, 11 * HOUR), (played_weeks, 83 * HOUR)):
        for instant in instants:
            containing = [period for period in latest_first if period.starts <= instant < period.ends]
            assert len(containing) == 1
        for later, earlier in pairwise(latest_first):
            assert earlier.ends == later.starts
            assert earlier.first_day < later.first_day
        assert min(period.ends - period.starts for period in latest_first) >= shortest
    ranked_days = [periods.around(db, HERE.guild, Span.DAY, record.dealt_at) for record in league.ranked_rounds()]
    assert Counter(day.first_day for day in ranked_days) == {day.first_day: 1 for day in played_days}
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
