"""These tests cover a timed game with a rotating dealer, which friends may walk away from and come back to."""

import pytest

from bot.engine.refusal import Refused
from bot.engine.table import commands as c
from bot.engine.table import opening
from bot.engine.table.patience import IDLE_SECONDS
from bot.engine.table.state import Stage
from tests.engine.table.evening import ANN, BO, CY, TWO_WIN, Evening


@pytest.fixture
def evening(stack, ann_deals_first):
    """Three friends have played the first round of a game of 15 minutes."""
    stack(TWO_WIN)
    evening = Evening(ANN, BO, CY, rotate=True, minutes=15)
    evening.stake(ANN, BO, CY)
    evening.stand()
    assert len(evening.settled) == 1
    return evening


def test_a_paused_game_whose_time_is_up_ends_as_soon_as_an_idle_one(evening):
    last_played = evening.now
    evening.apply_event("Pause")
    while evening.table.stage is not Stage.OVER:
        evening.wait()
    assert evening.now == last_played + IDLE_SECONDS


def test_a_game_that_has_long_been_paused_makes_way_for_a_new_one(evening):
    evening.stake(ANN, BO, CY)
    evening.apply_event("Pause")
    newcomer = c.Actor(4, "Dee")
    with pytest.raises(Refused, match="with others seated"):
        opening.make_way(evening.table, newcomer, c.Moment(evening.now + IDLE_SECONDS - 1, ""))
    (ended,) = opening.make_way(evening.table, newcomer, c.Moment(evening.now + IDLE_SECONDS, ""))
    assert ended.table.stage is Stage.OVER


def test_a_timed_game_ends_when_its_last_player_leaves(evening):
    evening.ask(ANN, "Leave")
    evening.ask(BO, "Leave")
    assert evening.table.stage is Stage.BETWEEN
    evening.ask(CY, "Leave")
    assert evening.table.stage is Stage.OVER


@pytest.mark.parametrize(
    ("later", "stage", "seated"), [(60, Stage.BETWEEN, [ANN, BO, CY]), (IDLE_SECONDS, Stage.LOBBY, [BO])]
)
def test_playing_again_long_afterwards_waits_for_friends_in_a_lobby(evening, later, stage, seated):
    evening.ask(ANN, "Close")
    evening.now += later
    evening.play_again(BO)
    assert evening.table.stage is stage
    assert evening.seated == seated
