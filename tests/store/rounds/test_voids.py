"""These tests take a week's results off the boards."""

from bot.store.league import periods
from bot.store.rounds import voids
from tests.chat.club import BLACKJACK, WEEK, WIN
from tests.store.games import ANN, BO


async def test_a_void_stops_at_the_step_where_its_last_chance_passes(season, monkeypatch):
    await season.play(ANN, [BLACKJACK, BLACKJACK])
    await season.play(BO, [WIN])
    monkeypatch.setattr(voids, "_ROUNDS_A_STEP", 1)
    week = season.current()
    times = iter([season.now, week.ends + WEEK - 1, week.ends + WEEK])
    assert await voids.set_void(season.db, week, voids.EVERYONE, lambda: next(times), void=True) == 2
    assert [round_["void"][0] for round_ in season.rounds()] == [True, True, False]


async def test_a_members_void_takes_only_their_week_so_far_off_every_board_and_keeps_the_rounds(season):
    await season.play(ANN, [WIN])
    await season.jump(WEEK)
    await season.play(ANN, [BLACKJACK, BLACKJACK], stake=2)
    await season.play(BO, [WIN], stake=2)
    week = season.current()
    assert await season.void(week, ANN.id) == 2
    assert await season.nets(week) == {"Bo": 2}
    assert await season.nets(week, "home") == {"Bo": 2}
    assert await season.nets(periods.all_time(season.guild)) == {"Bo": 2, "Ann": 1}
    assert [round_["net"] for round_ in season.rounds()] == [[1], [3], [3], [2]]
    await season.play(ANN, [WIN], stake=3)
    assert await season.nets(week) == {"Ann": 3, "Bo": 2}
    assert season.rounds()


async def test_undoing_everyones_void_leaves_one_members(season):
    await season.play(ANN, [BLACKJACK, BLACKJACK])
    await season.play(BO, [WIN])
    week = season.current()
    await season.void(week, ANN.id)
    await season.void(week)
    assert await season.void(week, undo=True) == 1
    assert await voids.count(season.db, week, voids.EVERYONE, void=False) == 0
    assert await season.nets(week) == {"Bo": 1}
    assert season.rounds()
