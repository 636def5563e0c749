import pytest

from tests.chat.club import SIXTEEN


def test_a_hand_gets_the_value_of_each_legal_move(holecard):
    (answer,) = holecard("odds", "--hand", "a, A", "--up", "k", "--json").lines
    known = {"hit": -0.046841719533, "stand": -0.530674250923, "double": -0.468319186909, "split": 0.194251441664}
    assert answer["ev"] == pytest.approx(known, abs=1e-9)
    assert answer["best"] == "split"


def test_only_legal_moves_are_valued(holecard):
    def moves(hand, *more):
        (answer,) = holecard("odds", "--hand", hand, "--up", "10", "--json", *more).lines
        return set(answer["ev"])

    assert moves("K,Q") == {"hit", "stand", "double"}
    with_surrender = moves("K,Q", "--rules", "casino", "--set", "surrender=true")
    assert with_surrender == {"hit", "stand", "double", "split", "surrender"}
    assert moves("2,3,4") == moves("8,8", "--rules", "points") == {"hit", "stand"}


def test_with_no_hand_come_the_chart_and_the_edge(holecard):
    (answer,) = holecard("odds", "--json").lines
    assert answer["player_edge_pct"] == pytest.approx(0.1540634, abs=1e-6)
    assert answer["chart"]["pair"]["A"] == ["P"] * 10
    out = holecard("odds").out
    for words in ("13-16", "Dh double, else hit", "you win 0.154%"):
        assert words in out


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("--hand 8,8", "both"),
        ("--rules pontoon", "for blackjack"),
        ("--hand 8 --up 2", "two cards"),
        ("--hand 8,1 --up 2", "not a list"),
        ("--hand 8,8 --up 2,3", "one card"),
        ("--hand A,K --up 2", "no move left"),
        ("--hand 2,2,2,2,3 --up 9 --rules fun21", "no move left"),
        ("--hand A,A,A,A --up A", "more cards of one value"),
    ],
)
def test_an_impossible_question_is_refused(holecard, arguments, why):
    assert why in holecard("odds", *arguments.split()).refusal


def test_the_terminal_table_gives_hints(holecard, stack):
    stack(SIXTEEN)
    assert "16 against a 10: Hit\nStanding wins only if" in holecard("play", typed="1\n?\n").out


@pytest.mark.parametrize(
    ("typed", "clean"),
    [(["A7"], "A,7"), (["88"], "8,8"), (["11,7"], "A,7"), (["a", "7"], "A,7"), (["A 7"], "A,7"), (["106"], "T,6")],
)
def test_a_hand_is_understood_as_people_type_it(holecard, typed, clean):
    ran = holecard("odds", "--hand", *typed, "--up", "11", "--json")
    assert ran.status == 0
    assert ran.out == holecard("odds", "--hand", clean, "--up", "A", "--json").out


@pytest.mark.parametrize("total", ["16", "20", "21"])
def test_a_total_is_not_mistaken_for_two_cards(holecard, total):
    assert "such as A,7" in holecard("odds", "--hand", total, "--up", "9").refusal


@pytest.mark.parametrize("hand", ["Kh 6c", "K♥ 6♣", "10h,6C", "kh6c"])
def test_a_hand_may_have_its_suits(holecard, hand):
    plain = holecard("odds", "--hand", "K,6", "--up", "A", "--json")
    assert plain.status == 0
    assert holecard("odds", "--hand", hand, "--up", "As", "--json") == plain
