import pytest

from bot.engine.refusal import Refused
from tests.engine.table.evening import ANN, BO, CY, ONE_WINS, TWO_WIN, Evening

SEVEN = range(1, 8)
NEWCOMER = 8


def test_a_silence_has_one_nudge_however_many_turns_it_lasts(stack):
    stack(TWO_WIN, TWO_WIN)
    evening = Evening(ANN, BO, turn_seconds=20)
    evening.stake(ANN, BO)
    evening.stake(ANN)
    evening.wait()
    assert evening.view().nudged
    evening.wait()
    evening.play(BO, "stand")
    evening.stake(BO)
    assert evening.asked == [ANN]
    assert evening.due_in == 20
    assert not evening.view().nudged


def test_someone_who_answered_a_nudge_is_nudged_again_in_their_next_silence(stack):
    stack("Ts Td Th 2s 9d 7h 2c")
    evening = Evening(ANN, BO, turn_seconds=20)
    evening.stake(ANN, BO)
    evening.wait()
    evening.play(ANN, "hit")
    assert not evening.view().nudged
    assert evening.due_in == 10
    evening.wait()
    assert evening.view().nudged
    assert evening.asked == [ANN]


@pytest.mark.parametrize(("left", "due_in", "asked"), [(10, 5, [ANN]), (9, 9, [])])
def test_a_wait_of_under_ten_seconds_has_no_nudge(stack, left, due_in, asked):
    stack(ONE_WINS)
    evening = Evening(ANN, turn_seconds=60)
    evening.stake(ANN)
    evening.now += 60 - left
    evening.stake(BO)
    assert evening.due_in == due_in
    evening.wait()
    assert [seat.id for seat in evening.view().asked if seat.id != BO] == asked
    assert evening.view().nudged == bool(asked)


@pytest.mark.parametrize(("silent", "wait"), [(0, 45), (30, 30), (59, 4)])
def test_a_newcomer_leaves_a_lone_player_the_rest_of_a_minute_and_that_is_the_wait_on_show(stack, silent, wait):
    stack(ONE_WINS)
    evening = Evening(ANN, nudge=False)
    evening.stake(ANN)
    assert evening.view().wait_seconds == 600
    evening.now += silent
    evening.stake(BO)
    assert evening.asked == [ANN]
    assert evening.due_in == wait
    assert evening.view().wait_seconds == wait


@pytest.mark.parametrize(("silent", "wait"), [(0, 15), (50, 10), (59, 4)])
def test_stakes_wait_for_the_rest_of_a_silent_minute_and_that_is_the_wait_on_show(silent, wait):
    evening = Evening(ANN, BO)
    assert evening.view().deadline is None
    assert evening.view().wait_seconds == 0
    evening.now += silent
    evening.stake(ANN)
    assert evening.due_in == wait
    assert evening.view().wait_seconds == wait


@pytest.mark.parametrize(("one_keyboard", "asked"), [(False, [ANN]), (True, [])])
def test_nobody_waits_for_the_stake_of_someone_silent_for_a_minute_except_at_one_keyboard(stack, one_keyboard, asked):
    stack(ONE_WINS)
    evening = Evening(ANN, BO, one_keyboard=one_keyboard)
    evening.now += 60
    evening.stake(ANN)
    assert evening.asked == asked


def test_a_newcomer_does_not_wait_for_a_lone_player_who_has_wandered_off(stack):
    stack(ONE_WINS, ONE_WINS)
    evening = Evening(ANN)
    evening.stake(ANN, ANN)
    evening.now += 60
    evening.stake(BO)
    assert evening.manners == ["timeout"]
    assert evening.asked == [BO]
    assert evening.seated == [BO]


def test_silence_during_an_outage_is_forgiven():
    evening = Evening(ANN, BO, CY)
    evening.now += 1000
    evening.apply_event("Renew")
    assert evening.due_in == 30 * 60
    evening.stake(ANN)
    assert evening.asked == []
    assert evening.due_in == 15


@pytest.mark.parametrize("request_", ["Stake", "Enter"])
def test_a_newcomer_at_a_full_table_takes_the_seat_of_someone_silent_for_five_minutes(request_):
    evening = Evening(*SEVEN)
    evening.now += 299
    with pytest.raises(Refused, match="seven seats"):
        evening.ask(NEWCOMER, request_)
    evening.now += 1
    evening.ask(NEWCOMER, request_)
    assert evening.seated == [*SEVEN[1:], NEWCOMER]


def test_the_seat_that_is_freed_is_that_of_whoever_fell_silent_first(stack):
    stack("Ts Td Tc Th 9s 9d 8h 7s 7d 7c 7h 6s 6d 9h")
    evening = Evening(*SEVEN)
    evening.stake(*SEVEN[:-1])
    evening.wait()
    evening.stand()
    evening.now += 300
    evening.stake(NEWCOMER)
    assert evening.seated == [*SEVEN[:-1], NEWCOMER]


@pytest.mark.parametrize("people", [SEVEN, SEVEN[:-1]])
def test_no_seat_is_freed_for_someone_who_has_one_or_while_one_is_empty(people):
    evening = Evening(*people)
    evening.now += 300
    evening.stake(7)
    assert evening.seated == list(SEVEN)


def test_no_seat_is_freed_in_mid_round(stack):
    stack("Ts Td Tc Th 9s 9d 9c 8h 7s 7d 7c 7h 6s 6d 6c 9h")
    evening = Evening(*SEVEN)
    evening.stake(*SEVEN)
    evening.now += 300
    with pytest.raises(Refused, match="seven seats"):
        evening.stake(NEWCOMER)


def test_someone_newly_silent_is_nudged_though_another_who_is_asked_has_been_already(stack):
    stack("Ts Td Ah 9s 9d 7h")
    evening = Evening(ANN, BO, together=True, turn_seconds=20, options={"insurance": True})
    evening.stake(ANN, BO)
    evening.now += 1
    evening.play(BO, "decline")
    evening.wait()
    evening.wait()
    assert evening.asked == [ANN, BO]
    assert evening.due_in == 10
