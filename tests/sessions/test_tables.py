import asyncio

import pytest

from bot.engine.refusal import Refused
from bot.engine.table import commands as c
from tests.engine.table.evening import ONE_WINS
from tests.sessions.host import Host
from tests.store.games import ANN, BO, HERE, HOME


@pytest.fixture
async def host(db, stack):
    """Ann is alone, and has a hand to play."""
    stack(ONE_WINS, ONE_WINS)
    host = Host(db)
    await host.tables.enter(HERE, HOME, c.Enter(ANN), insist=False)
    yield host
    await host.tables.stop()


async def test_a_restart_keeps_the_hand_and_gives_a_whole_turn(host):
    before = host.view()
    host.now += 30
    await host.restart()
    assert host.view() == before._replace(deadline=before.deadline + 30)


@pytest.mark.parametrize(("in_reach", "stage", "settlements"), [(True, "between", [HERE]), (False, "round", [])])
async def test_a_turn_runs_out_only_where_the_player_could_have_moved(host, in_reach, stage, settlements):
    host.in_reach = in_reach
    await host.reach(host.view().deadline)
    await host.restart()
    assert (host.view().stage, host.settlements) == (stage, settlements)


async def test_a_finished_game_is_announced_once_and_cleared_away_for_good(host):
    await host.tables.apply(HERE, c.Close(ANN))
    await host.tables.apply(HERE, c.Forget(ANN.id))
    assert host.endings == [(HERE, host.view().version.table)]
    await host.reach(host.view().deadline)
    assert host.view() is None
    await host.restart()
    assert host.view() is None


async def test_a_game_is_not_replaced_under_a_hand_or_under_someone_else(host):
    for who, reason in ((ANN, "Finish your hand"), (BO, "others seated")):
        with pytest.raises(Refused, match=reason):
            await host.tables.open(HERE, HOME, who)
    with pytest.raises(Refused, match="begun already"):
        await host.tables.play_again(HERE, HOME.limits, ANN)


async def test_two_requests_at_once_both_count(host):
    await asyncio.gather(host.tables.apply(HERE, c.Join(BO)), host.tables.apply(HERE, c.Stake(ANN, 3)))
    await host.restart()
    assert [seat.next_stake for seat in host.view().seats] == [3, 1]
