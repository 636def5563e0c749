from collections import Counter

import pytest

from tests.engine.table.evening import ANN, BO, CY, ONE_WINS, TWO_WIN, Evening


def test_the_first_stake_gives_the_others_fifteen_seconds(stack):
    stack(TWO_WIN)
    evening = Evening(ANN, BO, CY)
    evening.stake(ANN)
    evening.now += 10
    evening.stake(BO)
    assert evening.due_in == 5
    evening.wait()
    assert [seat.id for seat in evening.view().seats if seat.hands] == [ANN, BO]


def test_a_move_starts_the_turn_afresh_and_a_newcomer_does_not(stack):
    stack("Ts Td Th 2s 9d 7h 2c")
    evening = Evening(ANN, BO, turn_seconds=20, nudge=False)
    evening.stake(ANN, BO)
    evening.now += 19
    evening.apply_event("Tick")
    evening.stake(CY)
    assert evening.due_in == 1
    evening.play(ANN, "hit")
    assert evening.due_in == 20
    evening.wait()
    assert evening.asked == [BO]
    assert evening.due_in == 20


def test_those_who_play_together_share_one_deadline(stack):
    stack("Ts Td Tc Th 9s 9d 9c 7h")
    evening = Evening(ANN, BO, CY, together=True, turn_seconds=20, nudge=False)
    evening.stake(ANN, BO, CY)
    evening.now += 5
    evening.play(BO, "stand")
    assert evening.due_in == 15
    evening.wait()
    assert evening.manners == ["chosen", "timeout", "timeout"]


def test_each_turn_has_one_nudge_at_half_time(stack):
    stack(TWO_WIN)
    evening = Evening(ANN, BO, turn_seconds=20, nudge=True)
    evening.stake(ANN, BO)
    evening.wait()
    assert evening.view().nudged
    assert evening.asked == [ANN]
    assert evening.due_in == 10
    evening.play(ANN, "stand")
    assert not evening.view().nudged
    assert evening.due_in == 10


def test_someone_alone_has_ten_minutes_until_a_friend_is_waiting(stack):
    stack(ONE_WINS)
    evening = Evening(ANN, turn_seconds=20, nudge=False)
    evening.stake(ANN)
    assert evening.due_in == 600
    evening.stake(BO)
    assert evening.due_in == 20


def test_a_timed_game_runs_from_its_first_deal_and_finishes_its_last_round(stack):
    stack(ONE_WINS, ONE_WINS)
    evening = Evening(ANN, minutes=1)
    evening.now += 30
    evening.stake(ANN)
    evening.stand()
    evening.now += 20
    evening.stake(ANN)
    assert evening.due_in == 40
    evening.wait()
    assert evening.view().in_last_round
    assert evening.asked == [ANN]
    evening.stand()
    assert evening.view().stage == "over"
    assert evening.due_in == 6 * 60 * 60


def test_an_idle_table_closes_counting_from_the_last_request():
    evening = Evening(ANN, lobby=True)
    patience = evening.due_in
    evening.now += 30
    evening.stake(ANN)
    assert evening.due_in == patience > 60
    evening.wait()
    assert evening.view().stage == "over"


def test_no_round_is_dealt_once_the_time_is_up_even_if_the_timer_is_late(stack):
    stack(ONE_WINS)
    evening = Evening(ANN, minutes=1)
    evening.stake(ANN)
    evening.stand()
    evening.now += 60
    evening.stake(ANN)
    assert evening.view().stage == "over"
    assert evening.view().rounds == 1


def test_a_podium_outlasts_the_minutes_of_a_game_that_ended_by_its_rounds(stack):
    stack(ONE_WINS)
    evening = Evening(ANN, minutes=1, rounds=1)
    evening.stake(ANN)
    evening.stand()
    assert evening.view().stage == "over"
    assert evening.due_in == 6 * 60 * 60


def test_an_own_table_gives_half_an_hour_for_a_move_and_an_hour_between_rounds(stack):
    stack(ONE_WINS)
    evening = Evening(ANN, solo=True)
    evening.stake(ANN)
    assert evening.due_in == 30 * 60
    evening.stand()
    assert evening.due_in == 60 * 60


@pytest.mark.parametrize("deal_every", [None, 2])
@pytest.mark.parametrize("in_play", [False, True])
@pytest.mark.parametrize("in_time", range(1, 8))
def test_a_timed_game_ends_when_all_have_dealt_equally(in_time, in_play, deal_every):
    evening = Evening(ANN, BO, CY, rules="points", minutes=1, rotate=True, deal_every=deal_every)
    lap = 3 * (deal_every or 1)
    rest_of_the_lap = -in_time % lap
    while evening.table.stage != "over":
        rounds = evening.table.rounds
        for who in (ANN, BO, CY):
            if evening.table.rounds == rounds and who != evening.table.next_dealer:
                evening.stake(who)
        if not in_play:
            evening.stand()
        if evening.table.rounds == in_time:
            evening.now += 60
            evening.apply_event("Tick")
            assert evening.view().rounds_past_time == rest_of_the_lap
        evening.stand()
    deals = Counter(dealt.dealer for dealt in evening.settled)
    assert deals == dict.fromkeys((ANN, BO, CY), (in_time + rest_of_the_lap) // 3)


def test_a_timed_game_does_not_wait_for_the_deal_of_someone_who_has_left(stack, ann_deals_first):
    stack(TWO_WIN)
    evening = Evening(ANN, BO, CY, minutes=1, rotate=True)
    evening.stake(ANN, BO, CY)
    evening.stand()
    evening.now += 60
    evening.ask(CY, "Leave")
    assert evening.view().stage == "between"
    assert evening.view().rounds_past_time == 1
    evening.ask(BO, "Leave")
    assert evening.view().stage == "over"
