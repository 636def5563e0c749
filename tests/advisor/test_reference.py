"""These tests compare the advisor with outside figures, whose sources are in tests/reference/README.md."""

import json
from pathlib import Path

import pytest

from bot.advisor import dealer, positions
from bot.advisor.advice import advise
from bot.advisor.hands import ONE_OF, full_shoe
from bot.advisor.strategy import strategy
from bot.engine.cards import parse_card
from bot.presets import preset


def reference(name):
    return json.loads((Path(__file__).parents[1] / "reference" / f"{name}.json").read_text())


def rules_of(entry):
    return preset(entry["rules"]).with_options(entry["set"])


def position(rules, hand, up):
    """Return the position of a hand written as "A,7" against an up card's rank."""
    cards = tuple(parse_card(f"{rank}s") for rank in hand.split(","))
    return positions.of_cards(rules, cards, parse_card(f"{up}h"))


@pytest.mark.parametrize("group", reference("positions"))
def test_every_move_of_every_position_has_its_value(group):
    for known in group["positions"]:
        advice = advise(position(rules_of(group), known["hand"], known["up"]))
        assert advice.values == pytest.approx(known["ev"], abs=1e-9), known
        assert advice.best == known["best"]


@pytest.mark.parametrize("known", reference("edges"))
def test_the_edge(known):
    assert strategy(rules_of(known)).edge * 100 == pytest.approx(known["player_edge_pct"], abs=1e-4)


@pytest.mark.parametrize("table", reference("dealer_probabilities")["tables"].values())
def test_the_dealers_totals(table):
    for up, known in table["before_peek"].items():
        shoe = full_shoe(table["decks"]) - ONE_OF[[int(up) - 1]]
        (totals,) = dealer.final_totals(shoe, int(up) - 1, table["dealer_hits_soft_17"])
        assert [*totals, 1 - totals.sum()] == pytest.approx(known, abs=1e-9)
        if peeked := table["given_no_blackjack"].get(up):
            assert totals / totals.sum() == pytest.approx(peeked, abs=1e-9)


@pytest.mark.parametrize("known", reference("basic_strategy")["charts"].values())
def test_the_chart(known):
    names = {"late_surrender": "surrender", "double_any_number_of_cards": "double_any_cards"}
    options = {names.get(option, option): setting for option, setting in known["rules"].items()}
    odds = {1.5: "3:2", 2: "2:1"}
    options["blackjack_pays"] = odds[options["blackjack_pays"]]
    options["split_by"] = "value"
    chart = strategy(preset("home").with_options(options)).chart
    for kind, rows in chart.items():
        assert rows == {"A" if row == "1" else row: codes for row, codes in known[kind].items()}
