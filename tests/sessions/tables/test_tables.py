import asyncio
from dataclasses import replace

import pytest
from msgspec import structs

from bot.engine.refusal import OnABreak, Refused
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table.terms import Limits
from bot.league.settings import ServerSettings
from bot.sessions.tables.choosing import meant
from bot.store.people import exclusions
from bot.store.rounds.snapshots import Snapshots
from tests.engine.table.evening import ONE_WINS
from tests.sessions.tables.host import Host
from tests.store.games import ANN, BO, HERE, HOME

OWN = HERE.owned_by(ANN.id)
ELSEWHERE = HERE._replace(channel=11)


@pytest.fixture
async def host(db, stack):
    """Yield a host at whose table Ann is alone, with a hand to play."""
    stack(ONE_WINS, ONE_WINS)
    host = Host(db)
    await host.tables.enter(HERE, HOME, c.Enter(ANN), insist=False)
    yield host
    await host.tables.stop()


async def test_a_restart_keeps_the_hand_and_gives_a_whole_turn(host):
    before = host.view()
    host.now += 30
    await host.restart()
    assert host.view() == structs.replace(before, deadline=before.deadline + 30)


@pytest.mark.parametrize(("in_view", "stage", "settlements"), [(True, "between", [HERE]), (False, "round", [])])
async def test_a_turn_runs_out_only_where_the_player_could_have_moved(host, in_view, stage, settlements):
    await host.reach(host.view().deadline, in_view)
    await host.restart()
    assert host.view().stage == stage
    assert host.settlements == settlements


async def test_a_finished_game_is_announced_once_and_cleared_away_for_good(host):
    await host.tables.request(HERE, c.Close(ANN))
    await host.tables.apply_event(HERE, c.Forget(ANN.id))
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


@pytest.mark.usefixtures("small_stakes")
async def test_two_requests_at_once_both_count(host):
    await asyncio.gather(host.tables.request(HERE, c.Join(BO)), host.tables.request(HERE, c.Stake(ANN, 3)))
    await host.restart()
    assert [seat.next_stake for seat in host.view().seats] == [3, 1]


async def test_where_there_is_no_table_a_person_is_told_so_and_an_event_does_nothing(host):
    with pytest.raises(Refused, match="no table here"):
        host.tables.registry.require_view(ELSEWHERE)
    with pytest.raises(Refused, match="no table here"):
        await host.tables.request(ELSEWHERE, c.Stake(ANN))
    await host.tables.apply_event(ELSEWHERE, c.Abandon())
    assert host.tables.registry.locations_in(HERE.guild) == [HERE]
    assert host.endings == []


async def test_a_command_means_the_table_that_waits_for_ones_move_or_else_where_one_sits(host):
    tables = host.tables
    assert meant(tables.registry, HERE, BO) == HERE
    await tables.enter(OWN, replace(HOME, solo=True), c.Enter(ANN), insist=False)
    assert meant(tables.registry, HERE, ANN) == HERE
    assert meant(tables.registry, ELSEWHERE, ANN).key == OWN.key
    await tables.request(HERE, c.Play(ANN, Move.STAND))
    assert meant(tables.registry, HERE, ANN) == OWN
    await tables.request(OWN, c.Play(ANN, Move.STAND))
    assert meant(tables.registry, HERE, ANN) == HERE
    await tables.request(HERE, c.Leave(ANN))
    assert meant(tables.registry, HERE, ANN) == OWN


async def enter(host, who, location=HERE):
    """Have someone enter a table, and return the names of the flags that are set in the result."""
    done = await host.tables.enter(location, HOME, c.Enter(who), insist=False)
    return {flag for flag in ("new_game", "new_round", "has_cards") if getattr(done, flag)}


async def test_entering_says_whether_a_game_or_a_round_began_and_whether_one_has_cards(host, stack):
    await host.tables.request(HERE, c.Play(ANN, Move.STAND))
    assert await enter(host, ANN) == {"new_round", "has_cards"}
    assert await enter(host, ANN) == {"has_cards"}
    assert await enter(host, BO) == set()
    stack("As 9h Kd 8c")
    assert await enter(host, BO, ELSEWHERE) == {"new_game", "new_round", "has_cards"}


async def test_entering_a_lobby_deals_no_cards(host):
    await host.tables.open(ELSEWHERE, HOME, ANN)
    assert await enter(host, BO, ELSEWHERE) == set()


async def test_only_a_finished_games_own_button_plays_it_again(host):
    await host.tables.request(HERE, c.Close(ANN))
    finished = host.view().version
    with pytest.raises(Refused, match="game is over"):
        await host.tables.play_again(HERE, HOME.limits, structs.replace(ANN, saw=finished._replace(table="another")))
    await host.tables.play_again(HERE, HOME.limits, structs.replace(ANN, saw=finished))
    await host.restart()
    assert host.view().stage == "between"
    assert host.view().rounds == 0


@pytest.mark.parametrize("going", [c.Leave, c.Close])
async def test_someone_on_a_break_can_go_but_cannot_play_until_it_ends(host, going):
    await exclusions.begin_break(host.db, HERE.guild, ANN.id, host.now + 60)
    with pytest.raises(OnABreak):
        await host.tables.request(HERE, c.Play(ANN, Move.HIT))
    await host.tables.request(HERE, going(ANN))
    assert host.settlements == [HERE]
    host.now += 60
    assert "has_cards" in await enter(host, ANN)


async def test_lower_stakes_reach_an_open_table_while_another_is_being_cleared_away(host):
    await host.tables.open(ELSEWHERE, HOME, BO)
    await host.tables.request(ELSEWHERE, c.Close(BO))
    lower = ServerSettings(limits=Limits(20, 1, 2))
    await asyncio.gather(host.tables.clear_away(ELSEWHERE), host.tables.amend(HERE.guild, lower))
    assert host.view().terms.limits == lower.limits
    assert host.tables.registry.view(ELSEWHERE) is None


async def test_a_round_that_ends_as_the_next_is_dealt_spends_only_one_ranked_round(host):
    await host.tables.request(HERE, c.Join(BO))
    await host.tables.request(HERE, c.Leave(ANN))
    left = [host.allowances.remaining(HERE.guild, who.id, host.now).left for who in (ANN, BO)]
    assert host.view().rounds == 2
    assert left == [19, 19]


@pytest.mark.parametrize("location", [ELSEWHERE, HERE.owned_by(BO.id)])
async def test_a_break_at_the_instant_of_a_deal_leaves_no_seat(host, location, monkeypatch):
    admitted = asyncio.Event()
    go_on = asyncio.Event()
    save = Snapshots.save

    async def slow_save(*arguments):
        admitted.set()
        await go_on.wait()
        return await save(*arguments)

    monkeypatch.setattr(Snapshots, "save", slow_save)
    dealing = asyncio.create_task(host.tables.enter(location, HOME, c.Enter(BO), insist=False))
    await admitted.wait()
    await exclusions.begin_break(host.db, HERE.guild, BO.id, host.now + 60)
    asyncio.get_running_loop().call_later(0.1, go_on.set)
    await asyncio.gather(dealing, host.tables.shut_out(HERE.guild, host.now))
    assert host.tables.registry.view(location).seated == []
    assert host.settlements == [location]


async def test_a_break_that_was_saved_just_before_a_kill_frees_its_seat_at_the_next_start(host):
    await exclusions.begin_break(host.db, HERE.guild, ANN.id, host.now + 60)
    await host.restart()
    assert host.view().seated == []
    assert host.settlements == [HERE]
