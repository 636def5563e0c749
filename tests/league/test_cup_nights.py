"""These tests cover the scores of a cup that counts as a game night. Nets are in halves."""

from bot.engine.cup import flow
from bot.engine.cup.flow import Result
from bot.league.nights import NightPlayer, in_a_cup
from tests.engine.cup.test_cup_rules import called, heat


def test_a_finalists_score_is_that_of_the_final_and_anyone_elses_is_that_of_their_heats():
    cup = flow.begin(called(8), 1000)
    cup = heat(cup, p1=6, p2=4, p3=2)
    cup = flow.withdraw(cup, [3])
    cup = heat(cup, p1=6, p2=4)
    cup = flow.end_final(cup, {1: Result(7, -2), 2: Result(7, 10)}, ())
    assert in_a_cup(cup) == [
        NightPlayer(1, -2, won=False),
        NightPlayer(2, 10, won=True),
        NightPlayer(3, 2 - 14, won=False),  # Each hand of the heat that they missed lost the smallest stake.
    ]
