"""These tests check when a request to be reminded of the weekly cup has been used up."""

import pytest

from bot.engine.cup import flow
from bot.engine.table.commands import Moment
from bot.store.cups import cups, postings, reminders
from bot.store.servers import servers
from tests.store.games import ANN, HERE, HOME

WEEK = 7 * 24 * 3600


async def call_a_weekly_cup(db, now):
    cup = flow.call(HOME, None, now + 600, Moment(now, str(now)))
    await cups.add(db, HERE, cup, None)
    return cup


@pytest.mark.parametrize(("was_posted", "reminded_next_week"), [(True, []), (False, [ANN.id])])
async def test_a_reminder_waits_for_the_next_cup_unless_its_call_was_posted(db, was_posted, reminded_next_week):
    await db.transact(lambda transaction: servers.enrol(transaction, HERE.guild))
    await reminders.ask(db, HERE.guild, ANN.id)
    first = await call_a_weekly_cup(db, 1000)
    if was_posted:
        await postings.note_message(db, first.id, 55)
    await cups.change(db, HERE.guild, first.id, 3000, flow.interrupt)
    second = await call_a_weekly_cup(db, 1000 + WEEK)
    assert reminders.people(db, HERE.guild, second.id) == reminded_next_week
