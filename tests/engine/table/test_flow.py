import pytest

from bot.engine.refusal import Refused
from tests.engine.table.evening import ANN, BO, CY, ONE_WINS, TWO_WIN, Evening


def test_turns_go_from_the_dealers_left_whoever_staked_first(stack):
    stack(TWO_WIN)
    evening = Evening(ANN, BO)
    evening.stake(BO, ANN)
    for who, reason in ((BO, "not your turn"), (CY, "not in this round")):
        with pytest.raises(Refused, match=reason):
            evening.play(who, "stand")
    evening.play(ANN, "stand")
    assert evening.asked == [BO]


def test_a_button_serves_each_player_once_and_only_at_its_own_table(stack):
    stack("Ts Td Th 2s 9d 7h 2c")
    evening = Evening(ANN, BO, together=True)
    evening.stake(ANN, BO)
    version = evening.view().version
    evening.play(ANN, "hit", saw=version)
    with pytest.raises(Refused, match="moved on"):
        evening.play(ANN, "hit", saw=version)
    evening.play(BO, "stand", saw=version)
    with pytest.raises(Refused, match="game is over"):
        evening.play(ANN, "stand", saw=evening.view().version._replace(table="another"))
    evening.play(ANN, "stand", saw=evening.view().version)


def test_a_tap_made_before_ones_turn_came_is_stale(stack):
    stack(TWO_WIN)
    evening = Evening(ANN, BO)
    evening.stake(ANN, BO)
    version = evening.view().version
    evening.play(ANN, "stand")
    with pytest.raises(Refused, match="moved on"):
        evening.play(BO, "stand", saw=version)


def test_a_hint_marks_the_move_and_leaves_its_button_good(stack):
    stack(TWO_WIN)
    evening = Evening(ANN, BO)
    evening.stake(ANN, BO)
    version = evening.view().version
    evening.ask(ANN, "TakeHint")
    evening.play(ANN, "stand", saw=version)
    evening.stand()
    assert evening.manners == ["hinted", "chosen"]


def test_a_lobby_is_started_by_its_opener_or_once_they_have_left_by_anyone_seated(stack):
    stack(ONE_WINS)
    evening = Evening(ANN, lobby=True)
    evening.ask(BO, "Enter", 2)
    with pytest.raises(Refused, match="Whoever has sat longest"):
        evening.ask(BO, "Start")
    evening.ask(ANN, "Leave")
    with pytest.raises(Refused, match="Whoever has sat longest"):
        evening.ask(CY, "Start")
    evening.ask(BO, "Start")
    assert evening.seat(BO).hands[0].stake == 4


@pytest.mark.parametrize(("who", "moderator"), [(ANN, False), (CY, True)])
def test_the_opener_or_a_moderator_closes_a_table_once_its_round_is_played(stack, who, moderator):
    stack(TWO_WIN)
    evening = Evening(ANN, BO)
    evening.stake(ANN, BO)
    with pytest.raises(Refused, match="Only whoever began"):
        evening.ask(BO, "Close")
    evening.ask(who, "Close", moderator=moderator)
    with pytest.raises(Refused, match="last round"):
        evening.stake(BO)
    evening.stand()
    assert evening.view().stage == "over"
    assert evening.manners == ["chosen", "chosen"]


@pytest.mark.parametrize(
    "end", [lambda evening: evening.ask(ANN, "Close"), lambda evening: evening.apply_event("Abandon")]
)
@pytest.mark.usefixtures("small_stakes")
def test_a_lone_hand_is_settled_when_its_table_ends(stack, end):
    stack(ONE_WINS)
    evening = Evening(ANN)
    evening.stake(ANN)
    end(evening)
    assert evening.view().stage == "over"
    assert evening.manners == ["absent"]
    assert evening.view().bot_score == -2


@pytest.mark.usefixtures("ann_deals_first")
@pytest.mark.usefixtures("small_stakes")
def test_the_deal_passes_to_the_left_as_often_as_agreed(stack):
    stack(*[TWO_WIN] * 5)
    evening = Evening(ANN, BO, CY, rotate=True, deal_every=2)
    turns = []
    for _ in range(5):
        evening.stake(*(who for who in (ANN, BO, CY) if who != evening.view().next_dealer))
        turns.append((evening.view().dealer.id, *evening.asked))
        evening.stand()
    assert turns == [(ANN, BO), (ANN, BO), (BO, CY), (BO, CY), (CY, ANN)]
    assert [evening.seat(who).score for who in (ANN, BO, CY)] == [-2, -2, 4]
    assert evening.view().bot_score == 0


@pytest.mark.usefixtures("ann_deals_first")
def test_a_pontoon_takes_the_bank_and_twice_the_stake(stack):
    stack("As Th Ks 5h")
    evening = Evening(ANN, BO, rules="pontoon", rotate=True)
    evening.stake(ANN, BO)
    evening.ask(BO, "Enter", 3)
    assert evening.view().next_dealer == BO
    assert evening.seat(BO).score == 12


def test_someone_who_has_staked_in_mid_round_is_told_when_their_cards_come(stack):
    stack(ONE_WINS)
    evening = Evening(ANN)
    evening.stake(ANN, BO)
    with pytest.raises(Refused, match="Your cards come with the next"):
        evening.play(BO, "stand")


def test_typing_deal_at_a_finished_game_begins_another(stack):
    stack(ONE_WINS)
    evening = Evening(ANN, BO)
    evening.ask(ANN, "Close")
    assert evening.enter(BO)
    assert evening.asked == [BO]
