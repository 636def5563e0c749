"""These tests cover who can win a cup, and when a win is a title. Nets are in halves."""

import pytest
from msgspec.structs import replace

from bot.engine.cup import flow
from bot.engine.cup.flow import Result
from bot.engine.cup.state import CupStage
from bot.engine.cup.tables import heat_table
from bot.engine.table.commands import Moment
from tests.engine.cup.test_cup_rules import called
from tests.engine.table.evening import ANN, Evening


def ended(*results, removed=()):
    """End a cup that was all final, with these results for entrants 1, 2 and so on."""
    cup = flow.begin(called(len(results)), 1000)
    entrants = tuple(replace(entrant, removed=entrant.id in removed) for entrant in cup.entrants)
    return flow.end_final(replace(cup, entrants=entrants), dict(enumerate(results, 1)), ())


def ids(entrants):
    return [entrant.id for entrant in entrants]


@pytest.mark.parametrize(("hands", "missed", "winner"), [(21, 10, 1), (21, 11, 2), (20, 10, 1)])
def test_the_win_passes_down_from_someone_who_missed_more_than_half(hands, missed, winner):
    assert ids(ended(Result(hands, 20, missed), Result(hands, -4), Result(hands, -6)).winners) == [winner]


def test_a_final_that_everyone_missed_has_no_winner():
    assert ended(Result(21, 20, 21), Result(21, 0, 11)).stage is CupStage.TOO_FEW


@pytest.mark.parametrize(("fourths_own_hands", "holders"), [(5, [1]), (4, [])])
def test_a_title_takes_four_who_each_played_five_hands(fourths_own_hands, holders):
    cup = ended(Result(21, 6), Result(21, 4), Result(21, 2), Result(21, 0, 21 - fourths_own_hands))
    assert ids(cup.winners) == [1]
    assert ids(cup.title_holders) == holders


def test_hands_in_the_heats_count_towards_a_title():
    cup = flow.begin(called(8), 1000)
    for hands in (3, 2):
        cup = flow.end_heat(cup, {who: Result(hands, -who) for who in range(1, 5)}, 2000)
    cup = flow.end_final(cup, {1: Result(7, 2), **dict.fromkeys((2, 3, 4), Result(7, 0, 7))}, ())
    assert ids(cup.title_holders) == [1]


def test_the_title_passes_over_the_removed_and_the_absent():
    cup = ended(Result(21, 8), Result(21, 6, 12), Result(21, 4), Result(21, 4), Result(21, 0), removed=[1])
    assert ids(cup.winners) == [1]
    assert ids(cup.title_holders) == [3, 4]


def test_every_stake_and_move_is_open_however_much_has_been_lost(stack):
    evening = Evening(ANN)
    cup = flow.begin(called(8), 1000)
    evening.table = heat_table(cup, replace(cup.find(ANN), heats=(-37,)), Moment(1000, "heat"))
    stack("8s Kh 8d 9c")
    evening.stake(ANN, amount=3)
    assert {"double", "split"} <= set(evening.view().moves)
    assert evening.holdings(ANN).pile is None
