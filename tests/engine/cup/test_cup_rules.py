import pytest

from bot.engine.cup import flow
from bot.engine.cup.flow import Progress, Result
from bot.engine.cup.state import CupStage
from bot.engine.cup.tables import final_table
from bot.engine.refusal import Refused
from bot.engine.table.commands import Actor, Moment
from bot.engine.table.terms import Terms
from bot.presets import preset
from tests.engine.table.evening import ANN, BO, Evening

TWO_WIN = "Ts Td Th 9s 9d 7h"


def called(entrants, wait=180, caller=1):
    """Return a cup that is waiting to start, which entrants 1, 2 and so on have joined."""
    cup = flow.call(Terms(preset("home")), caller, 1000 + wait, Moment(1000, "cup"))
    for who in range(1, entrants + 1):
        cup = flow.join(cup, Actor(who, f"P{who}"), Moment(1000, str(who)))
    return cup


def heat(cup, **nets):
    """End a heat in which the named entrants, such as `p1`, played every hand for these nets in halves."""
    return flow.end_heat(cup, {int(who[1:]): Result(7, net) for who, net in nets.items()}, 2000)


def final_of_two():
    evening = Evening(ANN, BO)
    evening.table = final_table(flow.begin(called(2), 1000), Moment(1000, "final"))
    return evening


@pytest.mark.parametrize(("entrants", "seats"), [(8, 4), (9, 5), (12, 6), (13, 7), (500, 7)])
def test_the_best_half_reach_the_final_and_seven_at_most(entrants, seats):
    assert called(entrants).seats_in_the_final == seats


def test_a_full_cup_refuses_the_next():
    with pytest.raises(Refused, match="full, with 500"):
        flow.join(called(500), Actor(501, "Late"), Moment(1000, ""))


def test_a_tie_goes_to_the_better_second_heat_and_the_next_in_line_moves_up():
    cup = heat(flow.begin(called(8), 1000), p1=10, p2=8, p3=6, p4=4, p5=0, p6=-2)
    assert cup.cut == 4
    assert cup.find(7).heats == (-14,)
    cup = heat(flow.withdraw(cup, [1]), p2=0, p3=0, p4=0, p5=4, p6=2)
    assert [entrant.id for entrant in cup.finalists] == [2, 3, 5, 4]


@pytest.mark.parametrize(("nets", "stage", "winners"), [({}, "too_few", []), ({"p3": -40}, "won", [3])])
def test_only_those_who_played_a_hand_can_qualify(nets, stage, winners):
    cup = heat(heat(flow.begin(called(8), 1000), **nets))
    assert cup.stage == stage
    assert [entrant.id for entrant in cup.winners] == winners


@pytest.mark.parametrize(
    ("tables", "ends"),
    [([(True, 1040), (True, 1030)], 1046), ([(True, 1040), (False, 1000)], 1060), ([(False, 1170)], 1180)],
)
def test_a_heat_ends_when_all_have_finished_or_are_silent_and_within_three_minutes(tables, ends):
    assert flow.heat_ends(flow.begin(called(8), 1000), [Progress(*table) for table in tables]) == ends


@pytest.mark.parametrize(("wait", "now", "starts"), [(180, 1100, 1280), (3600, 1100, 4600), (3600, 4590, 4770)])
def test_the_wait_for_entrants_starts_afresh_but_a_long_one_keeps_its_time(wait, now, starts):
    assert flow.renew(called(2, wait), now).deadline == starts


def test_a_weekly_cup_whose_start_is_long_past_is_called_off():
    assert flow.renew(called(2, caller=None), 1800).stage is CupStage.INTERRUPTED


def test_a_finalist_who_does_not_stake_plays_the_smallest_and_after_two_hands_holds_nobody_up(stack):
    evening = final_of_two()
    waits = []
    for _ in range(3):
        stack(TWO_WIN)
        began = evening.now
        evening.stake(ANN, amount=3)
        if not evening.asked:
            evening.wait()
        evening.play(ANN, "stand")
        if evening.asked:
            evening.wait()
        waits.append(evening.now - began)
    assert waits == [110, 40, 0]
    assert [dealt.round.nets for dealt in evening.settled] == [(6, 2)] * 3
    evening.stake(BO, amount=2)
    assert evening.asked == []
    assert evening.due_in == 20


def test_a_final_that_is_paused_after_a_long_outage_has_ten_minutes_from_then(stack):
    stack(TWO_WIN)
    evening = final_of_two()
    evening.stake(ANN, BO)
    evening.now += 3600
    evening.apply_event("Renew")
    evening.apply_event("Pause")
    assert evening.due_in == 600


@pytest.mark.parametrize(("starts", "begun", "ends"), [(1061, False, 1151), (1061, True, 1121), (1059, False, 1119)])
def test_someone_who_is_mentioned_at_the_start_has_ninety_seconds_to_begin(starts, begun, ends):
    cup = flow.begin(called(8), starts)
    assert flow.heat_ends(cup, [Progress(False, starts, begun)]) == ends
    second_heat = flow.end_heat(cup, {}, 2000)
    assert flow.heat_ends(second_heat, [Progress(False, 2000, begun)]) == 2060
