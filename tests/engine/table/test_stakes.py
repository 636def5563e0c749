"""These tests cover the stake that `/deal` and `Play` repeat."""

import pytest

from tests.engine.table.evening import ANN, Evening

LOSES = "Ts Kh 7d Qc"
WINS = "Ts 9h Kd 8c"


def staked(evening, stack, cards, amount=None):
    """Play a round, and return the stake that it was dealt at."""
    stack(cards)
    evening.stake(ANN, amount=amount)
    evening.stand()
    return evening.settled[-1].round.spots[0].hands[0].stake // 2


@pytest.mark.parametrize(("limits", "largest"), [((), 3), ((100, 5, 50), 50)])
def test_someone_with_no_stake_to_repeat_stakes_the_largest(stack, limits, largest):
    assert staked(Evening(ANN, limits=limits), stack, WINS) == largest


def test_in_pontoon_they_stake_the_smallest():
    assert Evening(ANN, rules="pontoon").seat(ANN).usual_stake == 1


def test_a_stake_that_they_chose_is_repeated(stack):
    evening = Evening(ANN)
    assert [staked(evening, stack, WINS, amount) for amount in (1, None, 2, None)] == [1, 1, 2, 2]


@pytest.mark.parametrize("when_low", [None, 2], ids=["by /deal", "by the blue button"])
def test_a_stake_that_a_low_pile_cut_down_is_not_repeated(stack, when_low):
    evening = Evening(ANN, limits=(5, 1, 3))
    rounds = (LOSES, 3), (WINS, when_low), (WINS, None)
    assert [staked(evening, stack, cards, amount) for cards, amount in rounds] == [3, 2, 3]


def test_a_smaller_stake_that_is_chosen_with_a_low_pile_is_repeated(stack):
    evening = Evening(ANN, limits=(5, 1, 3))
    rounds = (LOSES, 3), (WINS, 1), (WINS, None)
    assert [staked(evening, stack, cards, amount) for cards, amount in rounds] == [3, 1, 1]
