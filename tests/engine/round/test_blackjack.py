import json
from pathlib import Path

import pytest

from bot.engine.amounts import as_number, plain, signed
from bot.engine.refusal import Refused
from bot.engine.round import notation, referee
from bot.engine.round.state import Move, Offer
from bot.engine.rules import OPTIONS
from bot.engine.shoe import Shoe
from bot.presets import preset, presets

REFERENCE = [
    json.loads(line) for line in (Path(__file__).parents[2] / "reference/rounds.jsonl").read_text().splitlines()
]


def play(cards, moves="", rules="home", stakes=(2,), **options):
    """Replay a round from its cards and moves in notation, and return the finished round."""
    line = {"set": options, "stakes": list(stakes), "cards": cards, "moves": moves}
    return notation.replay(notation.read(preset(rules), line))


def nets(*arguments, **options):
    """Replay a round as `play` does, and return each seat's result in counters."""
    return [as_number(net) for net in play(*arguments, **options).nets]


def offers(cards, pile, rules="home", stake=3, **options):
    """Deal a round to one player whose pile is so many counters, and return their legal moves."""
    shoe = Shoe(written=tuple(cards.split()))
    return referee.offers(referee.deal(preset(rules).with_options(options), shoe, [stake], [int(pile * 2)]), 0)


@pytest.mark.parametrize("line", REFERENCE, ids=lambda line: line["name"])
def test_a_worked_round_settles_as_expected(line):
    written = notation.read(preset(line["rules"]), line)
    if line["expect"] == "refused":
        with pytest.raises(Refused, match=r"^Move \d"):
            notation.replay(written)
    else:
        round_ = notation.replay(written)
        assert {"net": list(map(as_number, round_.nets)), "dealer_net": as_number(round_.dealer_net)} == line["expect"]


def test_the_dealer_draws_nothing_with_no_undecided_hand():
    assert play("Ts 6h 6d 5c Kh", "hit").dealer == ("6h", "5c")


def test_a_hand_made_by_a_split_is_played_right_after_the_one_it_came_from():
    round_ = play("8s Th 8h 7c 8d 2c 3c 4c", "split split stand stand stand", rules="casino")
    assert [hand.cards for hand in round_.spots[0].hands] == [("8s", "3c"), ("8d", "4c"), ("8h", "2c")]


def test_split_aces_that_can_no_longer_be_split_need_no_move():
    assert nets("As Th Ah 7c Ad Ac Ks Kh", "split split", rules="casino", max_hands=3) == [2]


def test_split_aces_that_may_hit_are_not_split_again_unless_allowed():
    with pytest.raises(Refused, match="only once"):
        play("As Th Ah 7c Ad 5c 2s 2h", "split split", rules="fun21", resplit_aces=False)


def test_no_double_after_a_split_unless_allowed():
    with pytest.raises(Refused, match="no double after a split"):
        play("8s Th 8h 7c 3d 3c Ts", "split double", double_after_split=False)


def test_no_surrender_after_a_split():
    with pytest.raises(Refused, match="first move"):
        play("8s Th 8h 7c 8d 8c", "split surrender", surrender=True)


def test_five_cards_of_21_are_a_charlie_and_nothing_more():
    assert nets("2s Th 3s 7c 4s 5s 7s", "hit hit hit", rules="fun21") == [4]


def test_a_split_hand_can_be_a_charlie():
    assert nets("2s Th 2h Tc 3s Ts 2d 2c 4s", "split hit hit hit stand", charlie_pays="2:1") == [2]


def test_the_dealer_has_no_charlie():
    assert nets("Ts 2h 9s 2c 3d 4d 6d", "stand", rules="fun21") == [2]


def test_a_doubled_21_wins_on_the_whole_stake_at_once():
    assert nets("5s Th 6s 6c Ts", "double", rules="fun21") == [4]


def test_a_blackjack_beats_a_dealers_21_of_three_cards():
    assert nets("As Ts 5h Ks Th 6h Td", "stand", stakes=(2, 2)) == [3, -2]


def test_an_insured_blackjack_is_even_money():
    assert nets("As Ah Ks Kh", "insure", insurance=True) == nets("As Ah Ks 9h", "insure", insurance=True) == [2]


def test_insurance_is_not_offered_against_a_ten():
    assert nets("9s Kh 9d Ah", insurance=True) == [-2]


def test_a_move_may_name_its_seat():
    assert nets("Ts Th 9c 6s 5h 8c 4d", "2:hit 1:stand stand", stakes=(1, 1)) == [-1, 1]


def test_a_move_that_the_pile_cannot_pay_for_is_not_offered():
    assert set(offers("8s Th 8h 7c", pile=5.5)) == {Move.HIT, Move.STAND}
    assert set(offers("8s Th 8h 7c", pile=6)) == {Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT}
    assert set(offers("8s Ah 8h 7c", pile=4, insurance=True)) == {Move.DECLINE}


def test_a_double_for_less_is_the_most_that_the_pile_can_pay():
    assert offers("5s Th 6h 7c", pile=5.5, rules="casino")[Move.DOUBLE] == Offer(1, 2, 2)


@pytest.mark.parametrize(("people", "decks"), [(1, 1), (4, 1), (5, 2), (7, 2)])
def test_auto_is_two_decks_from_five_people(people, decks):
    assert preset("home").decks_for(people) == decks


def test_the_presets_differ_as_documented():
    table = {name: [getattr(presets()[name], option) for option in OPTIONS] for name in ("home", "casino", "fun21")}
    y, n = True, False
    assert table == {
        "home": ["auto", "3:2", n, "rank", 2, n, n, y, n, n, "off", n, n, n, n],
        "casino": [6, "2:1", n, "value", 4, y, n, y, y, y, "off", n, n, n, n],
        "fun21": [6, "2:1", n, "value", 5, y, y, y, y, y, "2:1", y, y, n, n],
    }


@pytest.mark.parametrize(
    "options", [{"decks": 9}, {"decks": True}, {"surrender": 1}, {"max_hands": 2.0}, {"title": "x"}, {"decks": []}]
)
def test_a_bad_option_is_refused_with_the_choices(options):
    with pytest.raises(Refused, match="choose"):
        preset("home").with_options(options)


def test_points_takes_no_option_about_stakes():
    with pytest.raises(Refused, match="no choice of `surrender`"):
        preset("points").with_options({"surrender": True})


def test_halves_are_written_exactly():
    assert [str(plain(n)) for n in (0, 1, 3, -1, 2469)] == ["0", "½", "1½", "−½", "1,234½"]
    assert [str(signed(n)) for n in (0, 1, -4)] == ["0", "+½", "−2"]
