import pytest

from bot.engine.refusal import Refused
from tests.engine.table.evening import ANN, BO, CY, ONE_WINS, TWO_WIN, Evening


def test_a_table_seats_seven():
    evening = Evening(*range(1, 8))
    assert not evening.view().joinable
    with pytest.raises(Refused, match="seven seats"):
        evening.stake(8)


@pytest.mark.parametrize("amount", [1, 5])
def test_a_stake_outside_the_limits_is_refused(amount):
    with pytest.raises(Refused, match="2 to 4 counters"):
        Evening(ANN, limits=(20, 2, 4)).stake(ANN, amount=amount)


def test_the_usual_stake_is_the_last_as_far_as_the_pile_allows_and_only_an_empty_pile_is_refilled(stack):
    stack(*["Ts Th 7s 9h"] * 3)
    evening = Evening(ANN, limits=(7, 1, 3))
    piles = []
    for amount in (3, None, None):
        evening.stake(ANN, amount=amount)
        evening.stand()
        piles.append((evening.seat(ANN).pile, evening.seat(ANN).just_refilled))
    assert piles == [(8, False), (2, False), (14, True)]
    assert evening.seat(ANN).score == -14


def test_someone_who_leaves_has_their_hand_settled_and_comes_back_to_their_pile(stack):
    stack(TWO_WIN)
    evening = Evening(ANN, BO)
    evening.stake(ANN, BO, amount=2)
    evening.ask(ANN, "Leave")
    evening.stand()
    assert evening.seated == [BO]
    assert evening.manners == ["absent", "chosen"]
    evening.stake(ANN)
    assert evening.seat(ANN).pile == 44


@pytest.mark.usefixtures("small_stakes")
def test_joining_in_mid_round_is_for_newcomers_and_for_the_next_round(stack):
    stack(ONE_WINS)
    evening = Evening(ANN)
    evening.stake(ANN)
    evening.ask(BO, "Join")
    assert evening.seat(BO).next_stake == 1
    assert evening.seat(BO).hands == ()
    with pytest.raises(Refused, match="in this round already"):
        evening.ask(ANN, "Join")


def test_two_missed_rounds_running_cost_a_seat(stack):
    stack(ONE_WINS, TWO_WIN, ONE_WINS, ONE_WINS)
    evening = Evening(ANN, BO)
    for people in ([ANN], [ANN, BO], [ANN], [ANN]):
        assert evening.seated == [ANN, BO]
        evening.stake(*people)
        if not evening.asked:
            evening.wait()
        evening.stand()
    assert evening.seated == [ANN]


def test_two_missed_turns_running_cost_a_seat_even_with_a_stake_between(stack):
    stack(*[TWO_WIN] * 4)
    evening = Evening(ANN, BO, nudge=False)
    for misses in (True, False, True, True):
        assert evening.seated == [ANN, BO]
        evening.stake(ANN, BO)
        if misses:
            evening.wait()
        evening.stand()
    assert evening.seated == [BO]


@pytest.mark.usefixtures("ann_deals_first")
def test_a_dealer_who_leaves_is_followed_by_the_one_at_their_left():
    evening = Evening(ANN, BO, CY, rotate=True)
    evening.stake(CY, ANN, BO)
    evening.ask(ANN, "Leave")
    assert evening.view().next_dealer == BO


@pytest.mark.usefixtures("small_stakes")
def test_nothing_on_show_names_someone_who_is_forgotten(stack):
    stack(TWO_WIN)
    evening = Evening(987654321, BO)
    evening.stake(987654321, BO)
    evening.stand()
    evening.apply_event("Forget", 987654321)
    assert [(seat.name, seat.net) for seat in evening.view().seats] == [("", 2), ("Bo", 2)]
    assert "987654321" not in repr(evening.table)
    assert evening.view().seats[0].id < 0


@pytest.mark.parametrize(
    ("pile", "reason"), [(4, r"1 to 2 counters\. That is all that your pile allows\.$"), (5, r"1 to 3 counters\.$")]
)
def test_a_refused_stake_blames_the_pile_only_if_that_is_short(stack, pile, reason):
    stack("Ts Th 7s 9h")
    evening = Evening(ANN, limits=(pile, 1, 3))
    evening.stake(ANN, amount=2)
    evening.stand()
    with pytest.raises(Refused, match=reason):
        evening.stake(ANN, amount=4)


def test_the_usual_game_has_a_pile_of_twenty_and_stakes_of_one_to_three():
    evening = Evening(ANN)
    assert evening.seat(ANN).pile == 40
    with pytest.raises(Refused, match="1 to 3 counters"):
        evening.stake(ANN, amount=4)
