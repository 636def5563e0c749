"""These tests compare the advisor with a plain recursion, for rules that no outside figure covers."""

from dataclasses import replace
from functools import cache

import pytest

from bot.advisor.advice import Position, advise, bust_chance, worth
from bot.engine.round.state import Move, Offer
from bot.presets import preset
from tests.advisor.test_reference import position

HOME = preset("home").with_options({"decks": 1})


def points(cards):
    is_soft = 1 in cards and sum(cards) <= 11
    return sum(cards) + 10 if is_soft else sum(cards)


def with_card(cards, card):
    return tuple(sorted((*cards, card)))


def slow_values(rules, hand, up, gone=(), raised=1.0):
    """Work out the value of each move, and the chance of a bust, by dealing the hole card and then every other card.

    A card is its value, with an ace as 1. The shoe also lacks the cards in `gone`, and a double adds `raised` stakes.
    """

    def left(seen):
        out = (*seen, up, *gone)
        counts = {card: (16 if card == 10 else 4) * rules.decks - out.count(card) for card in range(1, 11)}
        return {card: count for card, count in counts.items() if count > 0}

    def holes(cards):
        """List each hole card that the peek leaves possible, with its chance."""
        counts = {card: count for card, count in left(cards).items() if {card, up} != {1, 10}}
        return [(card, count / sum(counts.values())) for card, count in counts.items()]

    def draws(seen):
        """List each card that could be drawn next, with its chance."""
        counts = left(seen)
        return [(card, count / sum(counts.values())) for card, count in counts.items()]

    def average(cards, value):
        """Return the average `value` of the hand after one more card."""
        return sum(
            hole_chance * chance * value(with_card(cards, card))
            for hole, hole_chance in holes(cards)
            for card, chance in draws((*cards, hole))
        )

    @cache
    def against(cards, drawn):
        """Return what standing wins against a dealer who has the up card and the `drawn` cards."""
        dealer = points((up, *drawn))
        is_soft_17 = dealer == 17 and up + sum(drawn) != 17
        if dealer < 17 or (is_soft_17 and rules.dealer_hits_soft_17):
            return sum(chance * against(cards, with_card(drawn, card)) for card, chance in draws(cards + drawn))
        if dealer > 21 or points(cards) > dealer:
            return 1
        return -1 if points(cards) < dealer else 0

    def ended(cards, extra=0.0):
        """Return what a hand wins if it takes no more cards, with `extra` stakes added by a double."""
        if sum(cards) > 21:
            return -1 - extra
        if len(cards) == 5 and rules.charlie_pays != "off":
            return int(rules.charlie_pays[0]) + extra
        if points(cards) == 21 and rules.twenty_one_wins:
            return 1 + extra
        return (1 + extra) * sum(chance * against(cards, (hole,)) for hole, chance in holes(cards))

    @cache
    def best(cards):
        """Return what a hand wins with best play from here on."""
        if points(cards) >= 21 or (len(cards) == 5 and rules.charlie_pays != "off"):
            return ended(cards)
        double = [average(cards, lambda after: ended(after, 1))] if rules.double_any_cards else []
        return max(ended(cards), average(cards, best), *double)

    return {
        Move.STAND: ended(hand),
        Move.HIT: average(hand, best),
        Move.DOUBLE: average(hand, lambda after: ended(after, raised)),
        "bust": average(hand, lambda after: sum(after) > 21),
    }


@pytest.mark.parametrize(
    "options",
    [{}, {"charlie_pays": "2:1", "double_any_cards": True}, {"twenty_one_wins": True, "dealer_hits_soft_17": True}],
)
@pytest.mark.parametrize(("hand", "up"), [((2, 3, 4, 4), 10), ((1, 5, 8), 1), ((3, 9), 6)])
def test_values_agree_with_a_plain_recursion(options, hand, up):
    rules = HOME.with_options(options)
    up_rank, *ranks = ("A" if card == 1 else str(card) for card in (up, *hand))
    asked = position(rules, ",".join(ranks), up_rank)
    slow = slow_values(rules, hand, up)
    assert advise(asked).values == pytest.approx({move: slow[move] for move in asked.offers}, abs=1e-12)
    assert bust_chance(asked) == pytest.approx(slow["bust"], abs=1e-12)


def test_a_double_for_less_on_a_charlie_raises_only_the_part_that_pays_evens():
    rules = preset("fun21")
    asked = replace(position(rules, "2,3,4,4", "9"), stake=3)
    assert worth(asked, Move.DOUBLE, 1) == pytest.approx(slow_values(rules, (2, 3, 4, 4), 9, raised=1 / 3)[Move.DOUBLE])


def test_a_split_hand_is_valued_without_the_cards_that_began_the_others():
    rules = HOME.with_options({"max_hands": 4})
    asked = Position(rules, ("8s", "5h"), "Th", {Move.HIT: Offer(), Move.STAND: Offer()}, other_hands=2)
    slow = slow_values(rules, (5, 8), 10, gone=(8, 8))
    assert advise(asked).values == pytest.approx({move: slow[move] for move in asked.offers}, abs=1e-12)


def test_tens_are_resplit_less_often_by_rank_than_by_value():
    def split(by, hands):
        return worth(position(HOME.with_options({"split_by": by, "max_hands": hands}), "K,K", "6"), Move.SPLIT)

    assert split("value", 4) < split("rank", 4) < split("rank", 2) == split("value", 2)


def test_insurance_is_worth_its_odds():
    asked = Position(HOME, ("9s", "7h"), "Ah", {Move.INSURE: Offer(), Move.DECLINE: Offer()})
    assert advise(asked).values == {Move.INSURE: pytest.approx(16 / 49 - 33 / 49 / 2), Move.DECLINE: 0}
