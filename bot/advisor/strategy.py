"""This module works out best play from the first two cards: the chart, and the edge that it gives."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement, groupby
from threading import Lock

from bot.advisor import positions
from bot.advisor.advice import Position, advise, dealer_blackjack_chance
from bot.engine.cards import Card, Cards, is_ace_and_ten, rank_label, total, value
from bot.engine.round.state import Move
from bot.engine.rules import PAYOUTS, Rules

UP_CARDS: Cards = tuple(f"{rank}s" for rank in "23456789TA")
LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
KINDS = ("hard", "soft", "pair")
_CHARTING = Lock()
"""A chart takes up to a second and tens of megabytes, so charts are worked out one at a time, whoever asks."""

_Row = tuple[str, int]
"""A row of the chart is known by its kind of hand, and its total or its pair's card."""

Chart = dict[str, dict[str, list[str]]]
"""A chart has a code for each up card, by kind of hand and then by row.

A code is the best move's letter. A small letter after it is the move to make where the best is not allowed.
"""


@dataclass(frozen=True, slots=True)
class Strategy:
    edge: float
    """The edge is what a lone player wins on average, for each unit staked."""
    chart: Chart


@lru_cache(maxsize=128)
def strategy(rules: Rules) -> Strategy:
    """Return the chart and the edge for these rules. The first call for a set of rules can take a second."""
    with _CHARTING:
        return _work_out(rules)


def _work_out(rules: Rules) -> Strategy:
    """Work out the edge and the chart from every possible deal.

    A cell of the chart has the best move over all the two-card hands in it, each weighted by its chance.
    """
    edge = 0.0
    rows: dict[_Row, dict[Card, defaultdict[Move, float]]] = {}
    blackjack_pays = 1.0 if rules.points else PAYOUTS[rules.blackjack_pays]
    for up, cards, chance in deals(rules.decks_for(1)):
        dealer_blackjack = dealer_blackjack_chance(Position(rules, cards, up, {}))
        no_blackjack = 1 - dealer_blackjack
        if is_ace_and_ten(cards):
            chance_paid = 1 if rules.blackjack_beats_blackjack else no_blackjack
            edge += chance * blackjack_pays * chance_paid
            continue
        values = advise(positions.of_cards(rules, cards, up)).values
        edge += chance * (no_blackjack * max(values.values()) - dealer_blackjack)
        if row := _row(cards, splittable=Move.SPLIT in values):
            cell = rows.setdefault(row, {}).setdefault(up, defaultdict(float))
            for move, worth in values.items():
                cell[move] += chance * no_blackjack * worth
    return Strategy(edge, _chart(rows))


def _chart(rows: dict[_Row, dict[Card, defaultdict[Move, float]]]) -> Chart:
    """Build the chart from the worth of each move in each cell."""
    chart: Chart = {kind: {} for kind in KINDS}
    for kind, points in sorted(rows, key=_aces_last):
        label = "A" if points == 1 else str(points)
        cells = rows[kind, points]
        chart[kind][label] = [_code(cells[up]) for up in UP_CARDS]
    return chart


def _aces_last(row: _Row) -> int:
    """Return a key that sorts rows by their points, with a pair of aces after the other pairs."""
    _, points = row
    return 11 if points == 1 else points


def up_labels() -> list[str]:
    """Return the headings of the chart's columns, from 2 to the ace."""
    return list(map(rank_label, UP_CARDS))


def merged_rows(chart: Chart, kind: str) -> list[tuple[str, list[str]]]:
    """Return the label and codes of each row of one kind, merging neighbouring totals that are played alike."""
    if kind == "pair":
        return [(f"{card},{card}", codes) for card, codes in chart[kind].items()]
    rows = chart[kind]
    merged = []
    for codes, run in groupby(rows, key=rows.__getitem__):
        totals = list(run)
        label = totals[0] if len(totals) == 1 else f"{totals[0]}-{totals[-1]}"
        merged.append((label, codes))
    return merged


def deals(decks: int) -> Iterator[tuple[Card, Cards, float]]:
    """Yield each up card and first two cards, with their chance. Two tens come twice: as one rank, and as two."""
    size = 52 * decks
    for up in UP_CARDS:
        for first, second in combinations_with_replacement(UP_CARDS, 2):
            ways = 1 if first == second else 2
            gone = Counter[Card]()
            for card in (up, first, second):
                in_a_deck = 16 if value(card) == 10 else 4
                ways *= in_a_deck * decks - gone[card]
                gone[card] += 1
            chance = ways / (size * (size - 1) * (size - 2))
            if first == second == "Ts":
                one_rank = (4 * decks - 1) / (16 * decks - 1)
                yield up, (first, "Js"), chance * (1 - one_rank)
                chance *= one_rank
            yield up, (first, second), chance


def _row(cards: Cards, *, splittable: bool) -> _Row | None:
    """Return the chart's row for two cards, or None for a hard 20 that cannot be split, which has no row."""
    points, soft = total(cards)
    if splittable:
        return "pair", value(cards[0])
    if soft:
        return "soft", points
    if points == 20:
        return None
    return "hard", points


def _code(values: dict[Move, float]) -> str:
    """Return a cell's code, such as "H" or "Ds". A double or a surrender is followed by the move to fall back on."""
    best, *rest = sorted(values, key=lambda move: -values[move])
    if best not in (Move.DOUBLE, Move.SURRENDER):
        return LETTERS[best]
    second_choice = next(move for move in rest if move not in (Move.DOUBLE, Move.SURRENDER))
    return LETTERS[best] + LETTERS[second_choice].lower()
