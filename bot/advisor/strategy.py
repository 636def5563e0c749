"""Best play from the first two cards: the chart, and the edge that it gives."""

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
"""A chart takes up to a second and tens of megabytes, so they are worked out one at a time, whoever asks."""

Chart = dict[str, dict[str, list[str]]]
"""By kind of hand, then by row: a code for each up card. A small letter is the move if the first is not allowed."""


@dataclass(frozen=True, slots=True)
class Strategy:
    edge: float
    """What a lone player wins on average, for each unit staked."""
    chart: Chart


@lru_cache(maxsize=128)
def strategy(rules: Rules) -> Strategy:
    with _CHARTING:
        return _work_out(rules)


def _work_out(rules: Rules) -> Strategy:
    """A row of the chart is the best move over all the two-card hands in it, each weighted by its chance."""
    edge = 0.0
    rows: dict[tuple[str, int], dict[Card, defaultdict[Move, float]]] = {}
    natural = 1.0 if rules.points else PAYOUTS[rules.blackjack_pays]
    for up, cards, chance in deals(rules.decks_for(1)):
        beaten = dealer_blackjack_chance(Position(rules, cards, up, {}))
        if is_ace_and_ten(cards):
            edge += chance * natural * (1 if rules.blackjack_beats_blackjack else 1 - beaten)
            continue
        values = advise(positions.of_cards(rules, cards, up)).values
        edge += chance * ((1 - beaten) * max(values.values()) - beaten)
        if row := _row(cards, splittable=Move.SPLIT in values):
            sums = rows.setdefault(row, {}).setdefault(up, defaultdict(float))
            for move, worth in values.items():
                sums[move] += chance * (1 - beaten) * worth
    chart: Chart = {kind: {} for kind in KINDS}
    for (kind, points), cells in sorted(rows.items(), key=lambda row: (row[0][1] == 1, row[0])):  # Aces last.
        chart[kind]["A" if points == 1 else str(points)] = [_code(cells[up]) for up in UP_CARDS]
    return Strategy(edge, chart)


def up_labels() -> list[str]:
    return list(map(rank_label, UP_CARDS))


def merged_rows(chart: Chart, kind: str) -> list[tuple[str, list[str]]]:
    """A block of the chart, with neighbouring totals that are played alike on one row."""
    if kind == "pair":
        return [(f"{card},{card}", codes) for card, codes in chart[kind].items()]
    runs = [(list(totals), codes) for codes, totals in groupby(chart[kind], chart[kind].__getitem__)]
    return [(totals[0] if len(totals) == 1 else f"{totals[0]}-{totals[-1]}", codes) for totals, codes in runs]


def deals(decks: int) -> Iterator[tuple[Card, Cards, float]]:
    """Each up card and first two cards, with their chance. Two tens come twice: as one rank, and as two."""
    size = 52 * decks
    for up in UP_CARDS:
        for first, second in combinations_with_replacement(UP_CARDS, 2):
            ways, gone = 1 + (first != second), Counter[Card]()
            for card in (up, first, second):
                ways *= (16 if value(card) == 10 else 4) * decks - gone[card]
                gone[card] += 1
            chance = ways / (size * (size - 1) * (size - 2))
            if first == second == "Ts":
                one_rank = (4 * decks - 1) / (16 * decks - 1)
                yield up, (first, "Js"), chance * (1 - one_rank)
                chance *= one_rank
            yield up, (first, second), chance


def _row(cards: Cards, *, splittable: bool) -> tuple[str, int] | None:
    points, soft = total(cards)
    if splittable:
        return "pair", value(cards[0])
    return None if points == 20 and not soft else ("soft" if soft else "hard", points)


def _code(values: dict[Move, float]) -> str:
    best, *rest = sorted(values, key=lambda move: -values[move])
    if best not in (Move.DOUBLE, Move.SURRENDER):
        return LETTERS[best]
    return LETTERS[best] + next(LETTERS[move].lower() for move in rest if move not in (Move.DOUBLE, Move.SURRENDER))
