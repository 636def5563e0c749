import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.engine.refusal import Refused
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table import flow, opening
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.rounds.ledger import Settlement
from bot.store.rounds.snapshots import Snapshots
from tests.chat.club import BLACKJACK, SIXTEEN, WIN
from tests.store.games import ANN, HERE, HOME, InView, stand_alone, tables_on
from tests.store.rounds import flips


def a_won_round(location, entropy):
    """Deal a round that settles at once, and return the arguments with which `Snapshots.save` stores it."""
    at = c.Moment(1_800_000_000, entropy)
    table, (dealt,) = flow.apply(opening.open_table(HOME, ANN, at, lobby=False), c.Enter(ANN), at)
    return location, table, [Settlement(location, table, dealt, at.now)]


async def test_the_writer_is_fully_durable(db):
    pragmas = "SELECT * FROM pragma_journal_mode, pragma_synchronous"
    assert await db.transact(lambda transaction: transaction.execute(pragmas).fetchall()) == [("wal", 2)]


@pytest.mark.usefixtures("small_stakes")
async def test_changes_queued_together_share_a_commit(db, monkeypatch, stack):
    stack(*[BLACKJACK] * 40)
    transactions = []
    transact = Database.transact

    def counting_transact(database, work):
        transactions.append(work)
        return transact(database, work)

    monkeypatch.setattr(Database, "transact", counting_transact)
    snapshots = Snapshots(db)
    await asyncio.gather(*(snapshots.save(*a_won_round(Location(1, n), str(n))) for n in range(40)))
    assert len(transactions) == 1
    assert await db.read("SELECT DISTINCT net, rounds FROM standings") == [(120, 40)]


@pytest.mark.usefixtures("small_stakes")
async def test_a_round_settles_once_and_its_repeat_does_not_fail_its_batch_mates(db, stack):
    stack(BLACKJACK, BLACKJACK)
    snapshots = Snapshots(db)
    first = a_won_round(Location(1, 1), "first")
    await snapshots.save(*first)
    repeat, other = await asyncio.gather(
        snapshots.save(*first), snapshots.save(*a_won_round(Location(1, 2), "second")), return_exceptions=True
    )
    assert isinstance(repeat, sqlite3.IntegrityError)
    assert not isinstance(other, Exception)
    assert await db.read("SELECT count(*), sum(amount) FROM ledger") == [(2, 6)]


@pytest.mark.parametrize(
    "damage",
    ["snapshot = '{\"id\": 3'", "snapshot_version = 99", "snapshot = replace(snapshot, 'blackjack\"', 'snap\"')"],
)
async def test_an_unreadable_table_is_set_aside_and_the_others_go_on(db, stack, damage):
    stack(SIXTEEN, SIXTEEN)
    tables = tables_on(db)
    for channel in (1, 2):
        await tables.enter(Location(1, channel), HOME, c.Enter(ANN), insist=False)
    await db.write(f"UPDATE tables SET {damage} WHERE channel = 1")
    again = tables_on(db)
    await again.load()
    assert again.registry.view(Location(1, 1)) is None
    assert again.registry.view(Location(1, 2)) == tables.registry.view(Location(1, 2))
    assert await db.read("SELECT channel FROM unreadable_tables") == [(1,)]


@pytest.mark.usefixtures("small_stakes")
async def test_nothing_is_seen_before_it_is_on_disk_and_a_cancelled_caller_loses_nothing(db, db_path, stack):
    stack(WIN)
    tables = tables_on(db)
    await tables.enter(HERE, HOME, c.Enter(ANN), insist=False)
    before = tables.registry.view(HERE)
    with closing(sqlite3.connect(db_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        standing = asyncio.create_task(tables.request(HERE, c.Play(ANN, Move.STAND)))
        await asyncio.sleep(0.05)
        standing.cancel()
        assert tables.registry.view(HERE) == before
    await tables.stop()
    assert tables.registry.view(HERE).seats[0].net == 2
    assert await db.read("SELECT payer, amount FROM ledger") == [(None, 2)]


@pytest.mark.parametrize("timer_first", [True, False])
async def test_a_stand_that_races_the_timer_is_one_move_and_one_settlement(db, stack, timer_first):
    stack(WIN)
    now = [1_800_000_000.0]
    tables = tables_on(db, lambda: now[0])
    tables.sight = InView()
    await tables.enter(HERE, HOME, c.Enter(ANN), insist=False)
    now[0] += 600
    tick = tables.apply_event(HERE, c.Tick())
    stand = tables.request(HERE, c.Play(ANN, Move.STAND))
    if timer_first:
        ticked, stood = await asyncio.gather(tick, stand, return_exceptions=True)
        assert isinstance(stood, Refused)
    else:
        stood, ticked = await asyncio.gather(stand, tick, return_exceptions=True)
        assert not isinstance(stood, Exception)
    assert not isinstance(ticked, Exception)
    assert await db.read("SELECT moves, manners FROM rounds") == [("stand", "t" if timer_first else "c")]


async def test_a_stopping_bot_takes_no_more_moves(db):
    tables = tables_on(db)
    await tables.stop()
    with pytest.raises(Refused, match="stopping"):
        await stand_alone(tables)


async def test_a_table_with_a_flipped_bit_is_set_aside():
    assert await flips.run(400) == {"set aside": 360, "played to its end": 40}
