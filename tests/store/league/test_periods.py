"""These tests check that each round is filed in the day, the week and the month of its deal."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.engine.round.state import Move
from bot.engine.table.commands import Actor, Enter, Play
from bot.league.calendar import TURNING, Calendar, Span
from bot.store import audit
from bot.store.db import files
from bot.store.league import boards, closing, periods, settings
from bot.store.league.boards import Board
from tests.chat.club import WIN
from tests.store.games import ANN, HERE, HOME, stand_alone, tables_on

START = 1_769_644_800
"""This is midnight UTC at the start of Thursday 29 January 2026."""
HOUR = 3600
ZONES = "UTC", "America/Los_Angeles", "Pacific/Kiritimati", "Asia/Kathmandu"


def faults(db):
    with files.reading(db.path) as connection:
        return list(audit.faults(connection))


@pytest.mark.parametrize("seed", range(3))
async def test_every_round_is_on_the_boards_of_its_deal_and_a_month_is_its_days(db, stack, seed):
    """Play for two months, during which the zone and the hour keep changing."""
    rng = random.Random(seed)
    now = [START]
    played = []
    tables = tables_on(db, lambda: now[0])
    while now[0] < START + 64 * 24 * HOUR:
        stack("As 9h Kd 8c")
        user = rng.randint(1, 3)
        await stand_alone(tables, Actor(user, "Someone"), HERE.owned_by(user), 1)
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
        deals = [at for at, _ in played if day.starts <= at < day.ends]
        months_of_the_day = {periods.around(db, HERE.guild, Span.MONTH, at) for at in deals}
        assert len(months_of_the_day) == 1
    for later, earlier in pairwise(months):
        assert later.first_day > earlier.first_day
    assert len(months) >= 3
    assert faults(db) == []


@pytest.mark.parametrize("next_day_has_a_row", [False, True])
async def test_a_round_in_play_when_its_day_ends_gives_that_day_a_row(db, stack, next_day_has_a_row):
    midnight = START + 24 * HOUR
    now = [midnight - 10]
    tables = tables_on(db, lambda: now[0])
    stack(WIN)
    await tables.enter(HERE, HOME, Enter(ANN), insist=False)
    now[0] = midnight + 10
    if next_day_has_a_row:
        await db.transact(lambda transaction: periods.ensure_current(transaction, HERE.guild, Span.DAY, now[0]))
    await tables.request(HERE, Play(ANN, Move.STAND))
    await tables.stop()

    (day,) = await periods.played(db, HERE.guild, Span.DAY)
    assert day.starts == START
    assert day.ends == midnight
    assert await db.read("SELECT day FROM rounds") == [(day.id,)]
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
    tables = tables_on(db, lambda: START + HOUR)
    await stand_alone(tables, Actor(1, "Ann"), HERE, 1)
    await tables.stop()
    await db.write(tampering)
    assert fault in "\n".join(faults(db))
