"""These tests read every reason and rule of thumb back from its English, and compare it with the advisor."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache
from threading import Barrier, BrokenBarrierError

import pytest

from bot.advisor import positions
from bot.advisor import strategy as charts
from bot.advisor.advice import advise
from bot.advisor.hints import hint
from bot.advisor.strategy import LETTERS, UP_CARDS, deals, strategy
from bot.engine.cards import RANKS, is_ace_and_ten, total, value
from bot.engine.round.state import Move, Offer
from bot.engine.rules import Variants
from bot.presets import preset
from bot.words.hints import worded

RULES = {name: preset(name) for name in ("home", "casino", "fun21", "points")}
RULES["home with every variant"] = preset("home").with_variants(Variants(True, True, True, True))
UPS = ["ace" if value(card) == 1 else str(value(card)) for card in UP_CARDS]
FIGURES = {
    "dealer_bust": r"dealer busts,? (?:only )?(\d+)%",
    "bust": r"(?:busts you|take the) (\d+)%",
    "beaten": r"(?:your total|beaten|pair loses) (\d+)%",
    "strong_card": r"for you (\d+)%",
}
RULE_OF_THUMB = r"Rule of thumb: with (.+?)(?: against (.+?))?, (?:always )?(\w+)\."
URGES = {
    Move.HIT: "so take the|No card can bust you|try for better",
    Move.STAND: "no better with another|let the dealer|so keep your",
    Move.DOUBLE: "put more on",
    Move.SPLIT: "two (fresh )?hands",
    Move.SURRENDER: "save half",
}


@cache
def dealer_ends(cards, shoe, hits_soft_17):
    """Return the dealer's chances of 17 to 21 and of a bust, dealing card by card. A blackjack is left out."""
    points, soft = total(tuple(f"{RANKS[card - 1]}s" for card in cards))
    ends = [0.0] * 6
    if points == 21 and len(cards) == 2:
        return ends
    if points > 17 or (points == 17 and not (soft and hits_soft_17)):
        ends[min(points, 22) - 17] = 1.0
        return ends
    for card, count in enumerate(shoe, 1):
        if count:
            hand = tuple(sorted((*cards, card)))
            rest_of_the_shoe = (*shoe[: card - 1], count - 1, *shoe[card:])
            for end, chance in enumerate(dealer_ends(hand, rest_of_the_shoe, hits_soft_17)):
                ends[end] += count / sum(shoe) * chance
    return ends


def figures_quoted_in(reason):
    """Return the percentages that a reason quotes, by their names in `Figures`."""
    matches = {figure: re.search(pattern, reason) for figure, pattern in FIGURES.items()}
    return {figure: int(match[1]) for figure, match in matches.items() if match}


def read_rule_of_thumb(words):
    """Return the kind of hand, the totals, the chart's columns and the move that a rule of thumb names."""
    hands, against, move = re.match(RULE_OF_THUMB, words).groups()
    if "two" in hands:
        kind = "pair"
    elif "soft" in hands:
        kind = "soft"
    else:
        kind = "hard"
    numbers = list(map(int, re.findall(r"\d+", hands))) or [1]  # "Two aces" has no number.
    lowest = 0 if "less" in hands else numbers[0]
    highest = 21 if "more" in hands else numbers[-1]
    first, _, last = (against or "2 to ace").partition(" to ")
    columns = range(UPS.index(first), UPS.index(last or first) + 1)
    return kind, range(lowest, highest + 1), columns, Move(move)


def chance_of_making(totals, cards, shoe):
    """Return the chance that one card from the shoe brings a hand to one of these totals."""
    counts = zip("A23456789T", shoe, strict=True)
    return sum(count for rank, count in counts if total((*cards, f"{rank}s")).points in totals) / sum(shoe)


def every_hint(name):
    """Return the hint for every deal but a blackjack, under the rules of this name."""
    rules = replace(RULES[name], decks=RULES[name].decks_for(1))
    return [
        hint(positions.of_cards(rules, cards, up)) for up, cards, _ in deals(rules.decks) if not is_ace_and_ten(cards)
    ]


@pytest.mark.parametrize("name", RULES)
def test_every_reason_urges_the_best_move_with_the_advisors_figures(name):
    for given in every_hint(name):
        reason = str(worded(given).reason)
        advice = advise(given.position)
        urged = [move for move, urge in URGES.items() if re.search(urge, reason)]
        assert urged == [advice.best]

        quoted = figures_quoted_in(reason)
        assert quoted, reason
        assert len(quoted) == reason.count("%")
        for figure, said in quoted.items():
            assert said == pytest.approx(getattr(given.figures, figure) * 100, abs=0.5), reason

        best, second, *_ = sorted(advice.values.values(), reverse=True)
        if best - second < 0.02:
            assert "close call" in reason
        else:
            assert "close call" not in reason
        if "No card can" in reason:
            assert given.figures.bust == 0
        if "only if this dealer busts" in reason:
            assert total(given.position.cards).points < 17


@pytest.mark.parametrize("name", RULES)
def test_every_rule_of_thumb_covers_its_hand_and_is_true_of_the_whole_chart(name):
    for given in every_hint(name):
        situation = given.position.situation
        words = str(worded(given).thumb)
        kind, totals, columns, move = read_rule_of_thumb(words)
        assert kind == situation.kind
        assert situation.points in totals
        assert (situation.up - 2) % 10 in columns

        chart = strategy(given.position.rules).chart
        rows = [codes for label, codes in chart[kind].items() if (1 if label == "A" else int(label)) in totals]
        assert {codes[column][0] for codes in rows for column in columns} == {LETTERS[move]}
        if move is advise(given.position).best:
            assert "exception" not in words
        else:
            assert "exception" in words


@pytest.mark.parametrize("name", ["home", "home with every variant", "casino"])
def test_the_figures_are_those_of_dealing_every_card(name):
    for given in every_hint(name)[::23]:
        position = given.position
        rules = position.rules
        up = value(position.up)
        seen = [value(card) for card in (*position.cards, position.up)]
        shoe = tuple((16 if card == 10 else 4) * rules.decks - seen.count(card) for card in range(1, 11))
        ends = dealer_ends((up,), shoe, rules.dealer_hits_soft_17)
        mine = total(position.cards).points
        beaten = sum(chance for theirs, chance in enumerate(ends[:5], 17) if theirs > mine)
        assert given.figures.dealer_bust == pytest.approx(ends[5] / sum(ends))
        assert given.figures.beaten == pytest.approx(beaten / sum(ends))
        if up not in (1, 10):  # Against these cards, the peek shifts the chances of the next card.
            assert given.figures.bust == pytest.approx(chance_of_making(range(22, 32), position.cards, shoe))
            assert given.figures.strong_card == pytest.approx(chance_of_making(range(19, 22), position.cards, shoe))


def test_a_hand_that_may_not_double_is_told_the_charts_second_move():
    given = worded(hint(positions.of_cards(replace(preset("home"), decks=1), ("2s", "4s", "5s"), "6h")))
    assert str(given.best) == "Hit"
    assert str(given.thumb) == "Rule of thumb: with 11, always double, else hit."


def test_three_cards_that_chase_a_charlie_are_told_so_and_given_no_rule_that_says_otherwise():
    given = worded(hint(positions.of_cards(preset("fun21"), ("As", "2d", "6h"), "7h")))
    assert str(given.reason).startswith("Two more cards make a Charlie, ")
    assert str(given.thumb) == ""


def test_a_mistake_is_answered_before_the_best_move_is_explained():
    given = hint(positions.of_cards(preset("casino"), ("Ts", "Td"), "6h"))
    assert str(worded(given, Move.SPLIT).reason).startswith("This pair does better as one hand. Another card busts")


def test_a_pile_that_is_too_small_is_named_as_the_cause():
    full = positions.of_cards(preset("casino"), ("As", "7d"), "4h")
    short = replace(full, stake=3, offers=full.offers | {Move.DOUBLE: Offer(1, 1, 1)})
    aces = positions.of_cards(preset("casino"), ("As", "Ad"), "6h")
    unsplit = replace(aces, offers={Move.HIT: Offer(), Move.STAND: Offer()})
    assert "cannot pay for a full double" in str(worded(hint(short)).thumb)
    assert "cannot split this pair" in str(worded(hint(unsplit)).thumb)


def test_four_cards_are_told_of_the_charlie():
    given = worded(hint(positions.of_cards(preset("fun21"), ("2s", "3s", "4s", "2h"), "6h")))
    assert "as a Charlie 100% of the time" in str(given.reason)


def test_hints_asked_at_once_work_out_one_chart_at_a_time(monkeypatch):
    home = preset("home")
    together = Barrier(2)
    met = []
    known = charts.strategy(home)

    def work_out(_):
        with suppress(BrokenBarrierError):
            met.append(together.wait(0.2))
        return known

    monkeypatch.setattr(charts, "_work_out", work_out)
    hands = [positions.of_cards(replace(home, name=name), ("Ts", "6d"), "9h") for name in ("one", "another")]
    with ThreadPoolExecutor(2) as threads:
        assert [given.advice.best for given in threads.map(hint, hands)] == [Move.HIT] * 2
    assert met == []
    assert together.broken
