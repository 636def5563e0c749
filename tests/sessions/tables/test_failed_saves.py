from types import SimpleNamespace

import pytest

from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.store.db.database import Unsaved
from tests.store.games import ANN, BO, HERE, HOME, tables_on


async def test_a_move_that_cannot_be_saved_gives_its_maker_a_fresh_turn(db, stack, caplog):
    stack("Ts 9s Kh 6d 7d 9c")
    clock = SimpleNamespace(now=1_800_000_000.0)
    tables = tables_on(db, lambda: clock.now)
    await tables.gather(HERE, HOME, [ANN, BO])
    for person in (ANN, BO):
        await tables.request(HERE, c.Stake(person))
    before = tables.registry.view(HERE)

    clock.now += HOME.turn_seconds - 1
    await db.write("PRAGMA query_only = ON")
    with pytest.raises(Unsaved):
        await tables.request(HERE, c.Play(ANN, Move.STAND))
    await tables.stop()
    caplog.clear()

    after = tables.registry.view(HERE)
    assert after.seats == before.seats
    assert before.deadline == clock.now + 1
    assert after.deadline == clock.now + HOME.turn_seconds
