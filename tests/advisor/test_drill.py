from collections import Counter
from random import Random

from bot.advisor.drill import new_drill, syllabus, weak_hands
from bot.engine.round.grades import Attempt, Situation
from bot.engine.round.state import Move
from tests.advisor.learner import RULES, shares

SOFT_18 = Situation("soft", 18, 9)


def tried(*right_on):
    """Return attempts at a soft 18. Each argument is the day of a right answer, or None for a miss."""
    return [Attempt(SOFT_18, Move.HIT, at, day) for at, day in enumerate(right_on)]


def asked(drill):
    """List the situations that a drill asks about."""
    return [drill.position(number).situation for number in range(len(drill.questions))]


def test_a_missed_hand_comes_back_until_it_is_right_on_three_separate_days():
    assert weak_hands(tried(None), 1) == [SOFT_18]
    assert weak_hands(tried(None, 1, 1, 1, 2), 3) == [SOFT_18]
    assert weak_hands(tried(None, 1), 1) == []
    assert weak_hands(tried(None, 1, 2, 3), 4) == []
    assert weak_hands(tried(1), 2) == []
    assert weak_hands(tried(None, 1, 2, 3, None, 4), 5) == [SOFT_18]


def test_a_drill_is_ten_different_hands_and_draws_first_on_mistakes_that_have_its_answer():
    other_answer = Attempt(Situation("hard", 20, 6), Move.HIT, 1, None)
    for seed in range(10):
        hands = asked(new_drill(RULES, [*tried(None), other_answer], 1, Random(seed)))
        assert len(set(hands)) == 10
        assert SOFT_18 in hands
        assert other_answer.situation not in hands


def test_common_and_costly_hands_are_favoured_over_rare_and_obvious_ones():
    times = Counter(hand for seed in range(200) for hand in asked(new_drill(RULES, [], 1, Random(seed))))
    assert times[Situation("hard", 14, 10)] > 5 * (times[Situation("pair", 4, 5)] + times[Situation("hard", 20, 6)])
    for hand, topic in syllabus(RULES).items():
        assert topic.examples, hand


def test_a_learner_who_forgets_meets_their_weak_hands_several_times_more_often_than_chance():
    drilled, chance = shares(12)
    assert drilled > 3 * chance
