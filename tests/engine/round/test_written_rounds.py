import pytest

from bot.engine.refusal import Refused
from bot.engine.round import notation
from bot.presets import preset


def play(rules, cards, moves, stakes=(2,), **line):
    return notation.replay(notation.read(preset(rules), {"stakes": [*stakes], "cards": cards, "moves": moves, **line}))


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "stakes"),
    [
        ("casino", "6s Th 5s 7h 9c", "double", [2]),
        ("casino", "6s Th 5s 7h 9c", "double=1", [2]),
        ("pontoon", "6s Th 5s 7h 9c", "buy=2 stick", [2]),
        ("home", "Ts Td Th 9s 9d 7h", "1:stand 2:stand", [1, 2]),
    ],
)
def test_a_move_is_written_with_its_seat_in_company_and_with_any_amount_but_a_full_double(rules, cards, moves, stakes):
    assert notation.write_moves(play(rules, cards, moves, stakes)) == moves


@pytest.mark.parametrize("word", ["fold", "stake=1", "1:"])
def test_a_word_that_is_no_move_is_refused(word):
    with pytest.raises(Refused, match="is not a move"):
        notation.read_moves(f"hit {word}")


def test_a_named_banker_is_not_played_as_the_bot():
    with pytest.raises(Refused, match="the banker has a decision"):
        play("pontoon", "Ts Th 9s 7h", "stick", dealer="Ann")


@pytest.mark.parametrize(("cards", "outcome"), [("Ts Th 8s 8h", "tie_lost"), ("Ts Th 7s 8h", "lower")])
def test_a_tie_in_pontoon_is_lost_and_is_called_a_tie(cards, outcome):
    (hand,) = play("pontoon", cards, "stick").spots[0].hands
    assert hand.outcome == outcome
    assert hand.net == -4
