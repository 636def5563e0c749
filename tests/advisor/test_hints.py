"""Every reason and rule of thumb, read back from its English and held to the advisor."""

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
from bot.engine.cards import is_ace_and_ten, total, value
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
URGES = {
    Move.HIT: "so take the|No card can bust you|try for better",
    Move.STAND: "no better with another|let the dealer|so keep your",
    Move.DOUBLE: "put more on",
    Move.SPLIT: "two (fresh )?hands",
    Move.SURRENDER: "save half",
}


@cache
def dealer_ends(cards, shoe, hits_soft_17):
    """The chance of each total from 17 to 21 and of a bust, card by card, with a blackjack left out."""
    points, soft = total(tuple(f"{' A23456789T'[card]}s" for card in cards))
    if points > 17 or (points == 17 and not (soft and hits_soft_17)):
        return [float(min(points, 22) == end and (len(cards), points) != (2, 21)) for end in range(17, 23)]
    ends = [0.0] * 6
    for card, count in enumerate(shoe, 1):
        if count:
            after = dealer_ends(
                tuple(sorted((*cards, card))), (*shoe[: card - 1], count - 1, *shoe[card:]), hits_soft_17
            )
            ends = [so_far + count / sum(shoe) * chance for so_far, chance in zip(ends, after, strict=True)]
    return ends


def every_hint(name):
    rules = replace(RULES[name], decks=RULES[name].decks_for(1))
    return [
        hint(positions.of_cards(rules, cards, up)) for up, cards, _ in deals(rules.decks) if not is_ace_and_ten(cards)
    ]


@pytest.mark.parametrize("name", RULES)
def test_every_reason_urges_the_best_move_with_the_advisors_figures(name):
    for given in every_hint(name):
        reason, values = str(worded(given).reason), sorted(advise(given.position).values.values(), reverse=True)
        assert [move for move, urge in URGES.items() if re.search(urge, reason)] == [advise(given.position).best]
        quoted = {figure: int(found[1]) for figure, pattern in FIGURES.items() if (found := re.search(pattern, reason))}
        assert len(quoted) == reason.count("%") > 0
        assert all(abs(getattr(given.figures, figure) * 100 - said) <= 0.5 for figure, said in quoted.items()), reason
        assert ("close call" in reason) == (values[0] - values[1] < 0.02)
        assert "No card can" not in reason or given.figures.bust == 0
        assert "only if this dealer busts" not in reason or total(given.position.cards).points < 17


@pytest.mark.parametrize("name", RULES)
def test_every_rule_of_thumb_covers_its_hand_and_is_true_of_the_whole_chart(name):
    for given in every_hint(name):
        (kind, points, up), chart = given.position.situation, strategy(given.position.rules).chart
        words = str(worded(given).thumb)
        hands, against, move = re.match(
            r"Rule of thumb: with (.+?)(?: against (.+?))?, (?:always )?(\w+)\.", words
        ).groups()
        first, _, last = (against or "2 to ace").partition(" to ")
        columns = range(UPS.index(first), UPS.index(last or first) + 1)
        numbers = list(map(int, re.findall(r"\d+", hands))) or [1]
        covered = range(0 if "less" in hands else numbers[0], 22 if "more" in hands else numbers[-1] + 1)
        assert kind == ("pair" if "two" in hands else "soft" if "soft" in hands else "hard")
        assert points in covered
        assert (up - 2) % 10 in columns
        rows = [codes for label, codes in chart[kind].items() if (1 if label == "A" else int(label)) in covered]
        assert {codes[column][0] for codes in rows for column in columns} == {LETTERS[Move(move)]}
        assert ("exception" in words) == (Move(move) is not advise(given.position).best)


@pytest.mark.parametrize("name", ["home", "home with every variant", "casino"])
def test_the_figures_are_those_of_dealing_every_card(name):
    for given in every_hint(name)[::23]:
        position, rules = given.position, given.position.rules
        seen = [value(card) for card in (*position.cards, position.up)]
        shoe = tuple((16 if card == 10 else 4) * rules.decks - seen.count(card) for card in range(1, 11))
        ends = dealer_ends((seen[-1],), shoe, rules.dealer_hits_soft_17)
        beaten = sum(ends[max(total(position.cards).points - 16, 0) : 5])
        assert (given.figures.dealer_bust, given.figures.beaten) == pytest.approx(
            (ends[5] / sum(ends), beaten / sum(ends))
        )
        if seen[-1] not in (1, 10):
            makes = [total((*position.cards, f"{rank}s")).points for rank in "A23456789T"]
            chances = [
                sum(n for n, made in zip(shoe, makes, strict=True) if made in span) / sum(shoe)
                for span in (range(22, 32), range(19, 22))
            ]
            assert [given.figures.bust, given.figures.strong_card] == pytest.approx(chances)


def test_a_hand_that_may_not_double_is_told_the_charts_second_move():
    given = worded(hint(positions.of_cards(replace(preset("home"), decks=1), ("2s", "4s", "5s"), "6h")))
    assert str(given.best) == "Hit"
    assert str(given.thumb) == "Rule of thumb: with 11, always double, else hit."


def test_three_cards_that_chase_a_charlie_are_told_so_and_given_no_rule_that_says_otherwise():
    given = worded(hint(positions.of_cards(preset("fun21"), ("As", "2d", "6h"), "7h")))
    assert str(given.reason)[:31] == "Two more cards make a Charlie, "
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
    home, together, met = preset("home"), Barrier(2), []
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
