"""Odds in words that a beginner follows."""

from itertools import groupby
from typing import NamedTuple

from bot.advisor.advice import Position, advise, bust_chance, dealer_blackjack_chance
from bot.advisor.strategy import LETTERS, Chart, merged_rows, up_labels
from bot.engine.amounts import counted
from bot.engine.round.state import Move
from bot.words.table import move_label

HEADINGS = {"hard": "Hard", "soft": "Soft", "pair": "Pairs"}
_MOVES = {letter: move for move, letter in LETTERS.items()}


class Hint(NamedTuple):
    best: str
    situation: str
    measure: str
    moves: list[tuple[str, str]]
    """Each with what it wins or loses, best first."""
    risk: str


def hint(position: Position) -> Hint:
    advice, points = advise(position), position.rules.points
    ranked = sorted(advice.values.items(), key=lambda entry: -entry[1])
    if Move.DECLINE in advice.values:
        risk = f"The chance of a dealer blackjack is {dealer_blackjack_chance(position):.0%}."
        measure = "What the insurance itself does on average, in counters:"
    else:
        bust = bust_chance(position)
        risk = (
            f"The chance of going over 21 with one more card is {bust:.0%}."
            if bust
            else "The next card cannot take you over 21."
        )
        measure = f"On average, with your stake of {position.stake:,}:"
    return Hint(
        _label(position, advice.best),
        f"You have {position.situation}.",
        "Over 100 hands like this, you would finish:" if points else measure,
        [
            (_label(position, move), _lead(worth) if points else _result(worth * position.stake))
            for move, worth in ranked
        ],
        risk,
    )


def edge(fraction: float, decks: int) -> str:
    who = "you win" if fraction >= 0 else "the dealer wins"
    return f"With best play and {counted(decks, 'deck')}, {who} {abs(fraction):.3%} of your stake on average."


def legend(chart: Chart) -> list[tuple[str, str]]:
    """The codes that this chart uses, with their meanings."""
    used = {code for rows in chart.values() for codes in rows.values() for code in codes}
    return [
        (code, ", else ".join(_MOVES[letter.upper()] for letter in code))
        for code in sorted(used, key=lambda code: (len(code), list(_MOVES).index(code[0]), code))
    ]


def chart_in_words(chart: Chart) -> str:
    """Short enough for a picture's alt text, since it leaves the hits unsaid."""

    def row(codes: list[str]) -> str:
        runs = [
            (letter, [up for up, _ in run])
            for letter, run in groupby(zip(up_labels(), codes, strict=True), lambda cell: cell[1][0])
        ]
        spans = [
            (letter, "" if len(ups) == len(codes) else f" {ups[0]}" + (f"-{ups[-1]}" if ups[1:] else ""))
            for letter, ups in runs
        ]
        return ", ".join(f"{_MOVES[letter]}{span}" for letter, span in spans if letter != "H")

    blocks = {
        kind: [f"{label} {row(codes)}" for label, codes in merged_rows(chart, kind) if row(codes)] for kind in chart
    }
    said = [f"{HEADINGS[kind]}: {'; '.join(rows)}." for kind, rows in blocks.items() if rows]
    return " ".join(["Best moves by the dealer's card; otherwise hit.", *said])


def _label(position: Position, move: Move) -> str:
    amount = position.offers[move].usual
    return f"Double for {amount:,}" if move is Move.DOUBLE and amount < position.stake else move_label(move)


def _result(counters: float) -> str:
    return f"{'wins' if counters > 0 else 'loses'} {abs(counters):,.3f}" if counters else "costs nothing"


def _lead(worth: float) -> str:
    return f"{counted(round(abs(worth) * 100), 'point')} {'ahead' if worth >= 0 else 'behind'}"
