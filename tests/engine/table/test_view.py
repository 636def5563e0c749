import pytest

from tests.engine.table.evening import ANN, BO, CY, ONE_WINS, Evening


def shown(hand):
    return " ".join(hand.cards)


def test_the_hole_card_is_hidden_and_the_stake_is_out_of_the_pile_until_the_round_is_over(stack):
    stack("Ts Th 9s 7h")
    evening = Evening(ANN)
    evening.stake(ANN, amount=3)
    assert "7h" not in shown(evening.view(ANN).dealer_hand)
    assert evening.view().dealer_hand.total is None
    assert evening.seat(ANN).pile == 34
    assert evening.holdings(ANN).pile == 34
    evening.stand()
    assert shown(evening.view().dealer_hand) == "Th 7h"
    assert evening.seat(ANN).pile == 46
    assert evening.seat(ANN).net == 6


def test_the_moves_on_offer_are_those_of_whoever_is_asked(stack):
    stack("8s Td Th 8h 9d 7h")
    evening = Evening(ANN, BO)
    evening.stake(ANN, BO)
    assert evening.view().moves == evening.view(ANN).moves == ("hit", "stand", "double", "split")
    assert evening.view(BO).moves == ()
    evening.play(ANN, "stand")
    assert evening.view().moves == ("hit", "stand", "double")


@pytest.mark.usefixtures("ann_deals_first")
def test_against_a_human_banker_each_sees_their_own_cards_and_what_was_twisted(stack):
    stack("5s Th 6s 9h 4d")
    evening = Evening(ANN, BO, rules="pontoon", rotate=True)
    evening.stake(ANN, BO)
    evening.play(BO, "stake")
    evening.play(BO, "twist")
    for viewer, seen in {None: {"4d"}, ANN: {"Th", "9h", "4d"}, BO: {"5s", "6s", "4d"}}.items():
        cards = {*evening.view(viewer).dealer_hand.cards, *evening.seat(BO, viewer).hands[0].cards}
        assert cards & {"5s", "Th", "6s", "9h", "4d"} == seen


@pytest.mark.usefixtures("small_stakes")
def test_equal_scores_share_a_place_after_the_agreed_rounds(stack):
    stack("Ts Td Tc Th 7s 9d 9c 8h")
    evening = Evening(ANN, BO, CY, rounds=1)
    evening.stake(ANN, BO, CY)
    evening.stand()
    podium = [(standing.rank, standing.id, standing.name, standing.score) for standing in evening.view().standings]
    assert podium == [(1, BO, "Bo", 2), (1, CY, "Cy", 2), (3, ANN, "Ann", -2)]
    assert evening.view().stage == "over"
    assert evening.holdings(ANN) is None


def test_a_podium_does_not_show_cards_whose_end_has_been_seen(stack):
    stack(ONE_WINS)
    evening = Evening(ANN)
    evening.stake(ANN)
    evening.stand()
    evening.ask(ANN, "Close")
    assert evening.view().stage == "over"
    assert evening.view().dealer_hand is None


def test_the_sharpest_are_named_once_and_only_for_their_own_game():
    evening = Evening(ANN, BO)
    evening.ask(ANN, "Close")
    game = evening.view().version.table
    for table, players, accuracy in (("another", (ANN,), 0.1), (game, (BO, CY), 0.9), (game, (ANN,), 0.2)):
        evening.apply_event("NameSharpest", table, players, accuracy)
    assert evening.view().sharpest == ("Bo",)
    assert evening.view().sharpest_accuracy == 0.9


def test_an_opener_who_has_left_is_not_shown_as_the_one_to_wait_for():
    evening = Evening(ANN, BO)
    assert evening.view().leader == ANN
    evening.ask(ANN, "Leave")
    assert evening.view().leader == BO


def test_namesakes_are_told_apart_by_a_handle_or_else_by_the_end_of_an_id():
    evening = Evening(ANN, 987654321, 123456789)
    evening.ask(123456789, "Stake", username="second")
    assert [seat.name for seat in evening.view().seats] == ["Ann", "Guest (4321)", "Guest (second)"]
