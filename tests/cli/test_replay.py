import json
from pathlib import Path

import pytest

REFERENCE = Path(__file__).parents[1] / "reference/rounds.jsonl"
GOOD = {"rules": "home", "stakes": [2], "cards": "Ts 9h Kd 8c", "moves": "stand"}


def as_in_the_reference(answer):
    """Cut an answer down to what the reference file expects of a round."""
    if "refused" in answer:
        return "refused"
    return {"net": answer["net"], "dealer_net": answer["dealer_net"]}


def test_the_reference_rounds_pass(holecard):
    ran = holecard("replay", REFERENCE)
    expected = [json.loads(line)["expect"] for line in REFERENCE.read_text().splitlines()]
    assert [as_in_the_reference(answer) for answer in ran.lines] == expected
    assert ran.status == 1


def test_a_file_as_people_save_it_gives_the_same_result(holecard, tmp_path):
    untidy = {"rules": " Home", "stakes": [2.0], "cards": " 10S  9H kd 8C 2s", "moves": " 1:STAND ", "note": "café"}
    (tmp_path / "rounds").write_text(f"\r\n  {json.dumps(untidy)} \r\n\r\n{json.dumps(GOOD)}", "utf-8-sig", newline="")
    ran = holecard("replay", "rounds")
    assert ran.status == 0
    assert ran.lines == holecard("replay", typed=json.dumps(GOOD)).lines * 2


@pytest.mark.parametrize(
    "change",
    [
        {"Set": {"dealer_hits_soft_17": True}},
        {" SET ": {"Dealer-Hits-Soft-17": "TRUE", "decks": "2"}},
        {"set": {"dealer_hits_soft_17": True, "decks": 2.0}, "stakes": ["2"]},
        {"set": {"dealer_hits_soft_17": True}, "cards": "10♠, 6♥\ufe0f, 8♢, A♣, 4♥"},
    ],
)
def test_keys_numbers_and_cards_are_understood_as_people_write_them(holecard, change):
    soft_17 = GOOD | {"cards": "Ts 6h 8d Ac 4h"}
    ran = holecard("replay", typed=f"{json.dumps(soft_17)}\n{json.dumps(soft_17 | change)}")
    assert [line["net"] for line in ran.lines] == [[2], [-2]]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"sets": {}}, "'sets' is not read"),
        ({"options": {"Surrender": True}}, "'options' is not read"),
        ({"dealer_hits_soft_17": True}, "'dealer_hits_soft_17' is not read"),
        ({"Moves": "hit"}, "'Moves' is given twice"),
        ({"cards": "Ts 9h Kd"}, "cards run out"),
        ({"cards": "Ts 9h Kd 1x"}, "'1x' is not a card"),
        ({"cards": ["Ts"]}, "must be text"),
        ({"moves": ""}, "moves run out"),
        ({"moves": "stand stand"}, "over before move 2"),
        ({"moves": "2:stand"}, "belongs to seat 1"),
        ({"moves": "0:stand"}, "counted from 1"),
        ({"moves": "fold"}, "not a move"),
        ({"moves": "stand=2"}, "No amount"),
        ({"moves": "double=0"}, "exactly 2"),
        ({"stakes": [0]}, "not a stake"),
        ({"stakes": [1.5]}, "not a stake"),
        ({"stakes": [True]}, "not a stake"),
        ({"stakes": [float("nan")]}, "not a stake"),
        ({"stakes": [10**400]}, "not a stake"),
        ({"stakes": [1] * 8}, "1 to 7 seats"),
        ({"rules": "poker"}, "choose home"),
        ({"rules": []}, "choose home"),
        ({"set": {"decks": 0}}, "decks cannot be 0"),
        ({"set": "surrender"}, "must be an object"),
    ],
)
def test_a_bad_round_is_refused_and_the_next_is_settled(holecard, change, why):
    ran = holecard("replay", typed=f"{json.dumps(GOOD | change)}\n{json.dumps(GOOD)}\n")
    assert why in ran.lines[0]["refused"]
    assert ran.status == 1
    assert ran.lines[1]["net"] == [2]


@pytest.mark.parametrize("line", ["stand", "[1]", "{}", "[" * 90_000, "x" * 300_000, "9" * 5000], ids=len)
def test_a_bad_line_gets_one_refusal(holecard, line):
    bad, good = holecard("replay", typed=f"{line}\n{json.dumps(GOOD)}").lines
    assert list(bad) == ["refused"]
    assert next(iter(good)) == "net"


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("shuffle",), "invalid choice"),
        (("replay", "absent"), "No such file"),
        (("replay", "."), "Is a directory"),
        (("verify",), "no rounds"),
        (("replay",), "no rounds"),
    ],
)
def test_bad_arguments_end_with_one_sentence(holecard, arguments, why):
    assert why in holecard(*arguments).refusal


@pytest.mark.parametrize("command", ["replay", "verify"])
@pytest.mark.parametrize("content", ["", "\ufeff \r\n\r\n"])
def test_a_file_with_no_rounds_is_refused(holecard, tmp_path, command, content):
    (tmp_path / "rounds").write_text(content, "utf-8")
    assert f"no rounds to {command}" in holecard(command, "rounds").refusal
