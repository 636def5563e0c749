import pytest

from bot.engine.refusal import Refused, WayOut
from bot.engine.table.terms import Limits, rotates
from tests.engine.table.evening import ANN, BO, CY, ONE_WINS, TWO_WIN, Evening


@pytest.mark.parametrize(("idle", "new_game", "seated"), [(599, False, [ANN, BO]), (600, True, [BO])])
def test_a_lobby_is_deserted_only_after_ten_idle_minutes(idle, new_game, seated):
    evening = Evening(ANN, rules="casino", lobby=True)
    evening.now += 100
    evening.stake(ANN)
    evening.now += idle
    assert evening.enter(BO) == new_game
    assert evening.seated == seated


def test_a_lobby_with_company_is_never_deserted():
    evening = Evening(ANN, rules="casino", lobby=True)
    evening.stake(BO)
    evening.now += 1000
    assert not evening.enter(CY)
    assert evening.seated == [ANN, BO, CY]


@pytest.mark.parametrize(("silent", "new_game"), [(299, False), (300, True)])
@pytest.mark.usefixtures("small_stakes")
def test_a_lone_players_game_gives_way_after_five_silent_minutes_and_their_hand_is_settled(stack, silent, new_game):
    stack(ONE_WINS, ONE_WINS)
    evening = Evening(ANN, rules="casino")
    evening.stake(ANN)
    evening.now += silent
    assert evening.enter(BO) == new_game
    assert [dealt.results for dealt in evening.settled] == [((ANN, 2),)]


@pytest.mark.parametrize(
    ("who", "rules", "new_game"), [(BO, "home", True), (ANN, "home", False), (BO, "casino", False)]
)
def test_an_empty_table_gives_way_only_to_a_newcomer_and_only_for_another_game(who, rules, new_game):
    evening = Evening(ANN, rules="casino")
    evening.ask(ANN, "Leave")
    assert evening.enter(who, rules) == new_game


@pytest.mark.parametrize(
    ("people", "who", "way_out"),
    [
        (2, ANN, WayOut.CLOSE_FIRST),
        (2, BO, WayOut.JOIN_THEM),
        (2, CY, WayOut.JOIN_THEM),
        (7, BO, WayOut.JOIN_THEM),
        (7, 8, WayOut.ANOTHER_TABLE),
    ],
)
def test_other_rules_never_end_a_game_that_has_company(people, who, way_out):
    evening = Evening(*range(1, people + 1))
    evening.now += 1000
    with pytest.raises(Refused, match="others seated") as refusal:
        evening.enter(who, "casino", insist=True)
    assert refusal.value.way_out is way_out


def test_someone_alone_changes_the_rules_only_between_rounds(stack):
    stack(ONE_WINS)
    evening = Evening(ANN)
    assert not evening.enter(ANN, insist=True)
    with pytest.raises(Refused, match="Finish your hand"):
        evening.enter(ANN, "casino", insist=True)
    evening.stand()
    assert evening.enter(ANN, "casino", insist=True)
    assert evening.table.terms.rules.name == "casino"


def test_playing_again_keeps_the_people_and_the_terms_but_takes_the_present_limits(stack):
    stack(TWO_WIN)
    evening = Evening(ANN, BO, rounds=1)
    evening.stake(ANN, BO)
    evening.stand()
    evening.play_again(CY, limits=(50, 2, 5))
    view = evening.view()
    assert [(seat.id, seat.pile) for seat in view.seats] == [(ANN, 100), (BO, 100), (CY, 100)]
    assert view.leader == CY
    assert view.terms.rounds == 1
    assert view.terms.limits == Limits(50, 2, 5)


@pytest.mark.parametrize(("who", "seated"), [(BO, [1, 2, 3, 4, 5, 6, 7]), (8, [8])])
def test_playing_again_at_a_full_table_picks_nobody_to_make_room(who, seated):
    evening = Evening(*range(1, 8))
    evening.ask(ANN, "Close")
    evening.play_again(who)
    assert evening.seated == seated


@pytest.mark.parametrize(
    ("dealer", "deal_every", "rotating"),
    [("rotate", None, True), (None, 2, True), ("bot", 2, False), (None, None, False)],
)
def test_the_deal_rotates_if_asked_to_or_if_only_told_how_often(dealer, deal_every, rotating):
    assert rotates(dealer, deal_every) == rotating
