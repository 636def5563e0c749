import itertools
import re
from functools import partial

import pytest

from bot.terminal import evening
from tests.chat.club import BLACKJACK, SIXTEEN, WIN


def test_a_round_is_played_from_piped_input(holecard, stack):
    stack("5s 9h 6d 8c Ts")
    ran = holecard("play", "--rounds", 1, typed=" 2 \r\n Double \r\n")
    assert "21 beats 17" in ran.out
    assert "You  +4" in ran.out
    assert ran.status == 0


def test_the_same_seed_deals_the_same_cards(holecard):
    def game(seed):
        return holecard("play", "Ann", "Bo", "--seed", seed, typed="\ns\n" * 20).out

    first = game(7)
    assert game(7) == first
    assert game(8) != first


@pytest.mark.parametrize("ending", ["", "q\n", "leave\n"])
def test_stopping_in_mid_hand_stands_it_and_shows_the_standings(holecard, stack, ending):
    stack(SIXTEEN)
    ran = holecard("play", typed=f"3\n{ending}")
    assert "16 loses to 19" in ran.out
    assert "You  −3" in ran.out


def test_a_wrong_answer_is_explained_and_asked_again(holecard, stack):
    stack(WIN)
    out = holecard("play", "--rounds", 1, typed="9\nfold\nh\n1\n\np\nrules\ns\n").out
    for words in ("1 to 3 counters", "not one of the choices", "No cards", "letter of a move", "same rank", "Payouts"):
        assert words in out
    assert "You  +1" in out


def test_options_are_set_on_the_command_line(holecard, stack):
    stack("As 9h Kd 8c")
    out = holecard("play", "--set", "blackjack_pays=1:1", "Surrender=True", "--set", "decks=2", typed="2\n").out
    assert "You  +2" in out


@pytest.mark.usefixtures("small_stakes")
def test_a_name_is_shown_as_typed(holecard, stack):
    stack(WIN)
    assert "[red]x :smile:  +1" in holecard("play", "[red]x :smile:", typed="\ns\n").out


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (list("ABCDEFGH"), "seats 7"),
        (["Ann", "ann"], "Two players"),
        (["\x1b[2J"], "not a name"),
        (["--rounds", "0"], "1 to 1,000"),
        (["--rules", "snap"], "choose home"),
        (["--set", "decks"], "option=value"),
        (["--set", "decks=9"], "decks cannot be '9'"),
        (["--dealer", "bot", "--deal-every", "2"], "only where the dealer rotates"),
    ],
)
def test_bad_arguments_end_with_one_sentence(holecard, arguments, why):
    assert why in holecard("play", *arguments).refusal


def test_the_deal_rotates(holecard, stack):
    stack(BLACKJACK, BLACKJACK)
    out = holecard("play", "Ann", "Bo", "--dealer", "rotate", "--rounds", 2, typed="1\n1\n3\n").out
    assert "Ann (dealer)" in out
    assert "Bo (dealer)" in out
    assert "+3" in out.partition("Game over")[2]


def test_points_has_no_word_of_stakes(holecard, stack):
    stack(WIN)
    out = holecard("play", "--rules", "points", "--rounds", 1, typed="\nd\nrules\n?\ns\n").out
    assert "You  1 point" in out
    for word in ("stake", "counter", "pile"):
        assert word not in out.lower()


def test_pontoon_hides_cards_from_a_human_banker_until_they_are_asked_for(holecard, stack, ann_deals_first):
    stack("5s Th 6s 7h 9d")
    out = holecard("play", "Ann", "Bo", "--rules", "pontoon", "--dealer", "rotate", typed="\n2\nm\nb 3\ns\ns\n").out
    before, _, after = out.partition("> m\n")
    assert "♠" not in before
    assert "5♠   6♠" in after
    assert "20 beats 17" in after
    assert "Bo   +5" in after


def test_a_narrow_terminal_hides_no_card(holecard, stack, monkeypatch):
    monkeypatch.setenv("COLUMNS", "28")
    stack("2s Th 3d 9c 4h 2c 3h 5s")
    out = holecard("play", "Bartholomew", typed="1\nh\nh\nh\nh\ns\n").out
    _, _, last_table = out.rpartition("Home rules")
    for words in ("Dealer", "10♥", "2♠", "3♦", "4♥", "2♣", "3♥", "5♠", "19 ties"):
        assert words in last_table


def test_a_finished_game_can_be_played_again(holecard, stack):
    stack(BLACKJACK, BLACKJACK)
    out = holecard("play", "--rounds", 1, typed="1\nY\n2\nn\n").out
    assert out.count("Game over") == 2
    assert "You  +1½" in out
    assert "You  +3" in out


def test_a_game_of_minutes_shows_the_time_left(holecard, stack):
    stack(BLACKJACK)
    assert "30 minutes left" in holecard("play", "--minutes", 30, typed="1\n").out


def test_no_hint_slip_or_move_changes_the_cards_of_later_rounds(holecard):
    def third_round(first_answer):
        """Return the first three cards that are shown of the third round."""
        out = holecard("play", "--seed", 7, typed=f"1\n{first_answer}\ns\n" + "1\ns\n" * 3).out
        return re.findall(r"\w+[♠♥♦♣]", out.partition("round 3")[2])[:3]

    usual = third_round("")
    assert usual
    for first_answer in ("?", "p", "h"):
        assert third_round(first_answer) == usual


def test_one_keyboard_waits_for_everyone_however_long_they_think(holecard, stack, monkeypatch):
    stack("As Ah 9c Ks Kh 8c")
    instants = itertools.count(step=120)
    monkeypatch.setattr(evening, "Tables", partial(evening.Tables, clock=lambda: next(instants)))
    out = holecard("play", "Ann", "Bo", "--rounds", 1, typed="1\n2\n").out
    assert "Bo   +3" in out
