import pytest

from bot.engine.refusal import Refused
from bot.engine.rules import Variants
from bot.presets import preset


@pytest.mark.parametrize(
    ("rules", "wanted", "pays"),
    [("home", True, "1:1"), ("fun21", True, "2:1"), ("fun21", False, "off"), ("fun21", None, "2:1")],
)
def test_a_charlie_that_is_added_pays_evens_and_one_that_was_there_keeps_its_odds(rules, wanted, pays):
    chosen = preset(rules).with_variants(Variants(surrender=True, charlie=wanted))
    assert chosen.charlie_pays == pays
    assert chosen.surrender
    assert not chosen.insurance


@pytest.mark.parametrize(
    ("rules", "choices"), [("home", ["charlie", "surrender"]), ("points", ["charlie"]), ("pontoon", [])]
)
def test_points_has_few_house_rules_to_choose_and_pontoon_has_none(rules, choices):
    assert list(filter(preset(rules).has_choice_of, ["charlie", "surrender"])) == choices


def test_a_seat_holds_five_hands_at_most():
    assert preset("home").with_options({"max_hands": 5}).max_hands == 5
    with pytest.raises(Refused, match="max_hands cannot be 6"):
        preset("home").with_options({"max_hands": 6})
