"""Two seeded months, in which the zone and the hour keep changing."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.engine.table.commands import Actor
from bot.league.calendar import TURNING, Calendar, Span
from bot.store import audit
from bot.store.db import files
from bot.store.league import boards, closing, periods, settings
from bot.store.league.boards import Board
from tests.store.games import HERE, stand_alone, tables_on

START, HOUR = 1_769_644_800, 3600
ZONES = "UTC", "America/Los_Angeles", "Pacific/Kiritimati", "Asia/Kathmandu"


def faults(db):
    with files.reading(db.path) as connection:
        return list(audit.faults(connection))


@pytest.mark.parametrize("seed", range(3))
async def test_every_round_is_on_the_boards_of_its_deal_and_a_month_is_its_days(db, stack, seed):
    rng, now, played = random.Random(seed), [START], []
    tables = tables_on(db, lambda: now[0])
    while now[0] < START + 64 * 24 * HOUR:
        stack("As 9h Kd 8c")
        await stand_alone(tables, Actor(user := rng.randint(1, 3), "Someone"), HERE.owned_by(user), 1)
        played.append((now[0], user))
        if rng.random() < 0.3:
            calendar = Calendar(rng.choice(ZONES), rng.randrange(7), rng.randrange(24))
            await settings.change(db, HERE.guild, now[0], lambda old, new=calendar: replace(old, calendar=new))
        now[0] += rng.randint(1, 20 * HOUR)
        await closing.close_due(db, now[0])
    await tables.stop()
    days, weeks, months = [await periods.played(db, HERE.guild, span) for span in TURNING]
    for period in (*days, *weeks, *months):
        dealt = Counter(user for at, user in played if period.starts <= at < period.ends)
        assert {row.user: row.rounds for row in await boards.rows(db, Board(period))} == dealt
    for day in days:
        assert (
            len({periods.around(db, HERE.guild, Span.MONTH, at) for at, _ in played if day.starts <= at < day.ends})
            == 1
        )
    assert all(later.first_day > earlier.first_day for later, earlier in pairwise(months))
    assert len(months) >= 3
    assert faults(db) == []


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE standings SET net = 9 WHERE period = (SELECT day FROM rounds)", "for the day of 2026-01-29 differs"),
        ("DELETE FROM standings WHERE period = (SELECT month FROM rounds)", "for the month of 2026-01-01 differs"),
        ("UPDATE periods SET ends = ends - 86399 WHERE span = 'day'", "not in the day of its deal"),
        ("UPDATE rounds SET month = day", "not in the month of its deal"),
    ],
)
async def test_the_audit_checks_days_and_months(db, stack, tampering, fault):
    stack("As 9h Kd 8c")
    await stand_alone(tables := tables_on(db, lambda: START + HOUR), Actor(1, "Ann"), HERE, 1)
    await tables.stop()
    await db.write(tampering)
    assert any(fault in found for found in faults(db))
