"""These tests cover where a break holds, and for how long."""

import pytest
from msgspec.structs import replace

from bot.chat.play.messages.refusal import refusal_message
from bot.engine.refusal import OnABreak
from bot.store.location import Location
from tests.chat.club import DAY, SIXTEEN, WIN
from tests.chat.reading import words
from tests.sessions.safekeeping.keeper import ANN
from tests.store.games import HERE, HOME


async def test_a_break_settles_the_hand_keeps_the_results_and_holds_in_one_server_only(keeper):
    own_table = HERE.owned_by(ANN.id)
    await keeper.deal(ANN, SIXTEEN, own_table)
    await keeper.take_a_break(ANN, 1)
    with pytest.raises(OnABreak) as refusal:
        await keeper.tables.play_again(own_table, HOME.limits, ANN)
    assert "You can play here again" in words(refusal_message(refusal.value))
    assert "Ann" in await keeper.board()
    await keeper.play_alone(ANN, WIN, location=Location(guild=2, channel=20))
    assert keeper.nets() == [[-1], [1]]


@pytest.mark.parametrize("wrong_by", [-10 * DAY, 365 * DAY])
@pytest.mark.parametrize("mended", [False, True])
async def test_a_break_lasts_its_days_by_the_clock_of_the_requests(keeper, wrong_by, mended):
    begins = keeper.now
    ann = replace(ANN, at=begins)
    keeper.now += wrong_by
    await keeper.tables.open(HERE, HOME, ann)
    await keeper.take_a_break(ann, 7)
    assert keeper.tables.registry.view(HERE).seated == []
    keeper.now += -wrong_by if mended else 400 * DAY
    await keeper.forget(ann)
    await keeper.jump(7 * DAY - 10)
    with pytest.raises(OnABreak):
        await keeper.deal(replace(ANN, at=begins + 7 * DAY - 10))
    await keeper.jump(11)
    await keeper.play_alone(replace(ANN, at=begins + 7 * DAY + 1), WIN)
    assert keeper.nets() == [[1]]
