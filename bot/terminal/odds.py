"""This module draws hints and the strategy chart for a terminal."""

import json

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from bot.advisor.advice import Position, advise, bust_chance
from bot.advisor.hints import Hint, hint
from bot.advisor.strategy import Chart, merged_rows, strategy, up_labels
from bot.engine.round.move_names import LABELS
from bot.engine.rules import Rules
from bot.language.phrases import joined
from bot.words import odds as wording
from bot.words.hints import COMPARED, worded

_STYLES = {"H": "", "S": "yellow", "D": "bold green", "P": "bold blue", "R": "bold red"}
"""A cell's style follows the first letter of its code: hit, stand, double, split (P) or surrender (R)."""


def print_hand(position: Position, *, as_json: bool) -> None:
    """Print the best move in a position, and the exact value of each move."""
    if as_json:
        advice = advise(position)
        print(json.dumps({"ev": advice.values, "best": advice.best, "bust": bust_chance(position)}))
    else:
        Console(highlight=False, markup=False).print(drawn_hint(hint(position), exact=True))


def print_game(rules: Rules, *, as_json: bool) -> None:
    """Print the strategy chart for a rule set, and the player's edge. In words, a game for points has no edge."""
    best = strategy(rules)
    if as_json:
        edge_percent = round(best.edge * 100, 8)
        print(json.dumps({"player_edge_pct": edge_percent, "columns": up_labels(), "chart": best.chart}))
        return
    parts = [_drawn_chart(best.chart)]
    if not rules.points:
        parts.append(str(wording.edge(best.edge, rules.decks_for(1))))
    Console(highlight=False, markup=False).print(Group(*parts))


def drawn_hint(given: Hint, *, exact: bool = False) -> RenderableType:
    """Draw the best move and its reason, above how the other moves compare or the `exact` value of every move."""
    advice = worded(given)
    if exact:
        caption = "On average, for each unit of the first stake:"
        best_first = sorted(given.advice.values.items(), key=lambda entry: -entry[1])
        rows = [(str(LABELS[move]), f"{worth:+.3f}") for move, worth in best_first]
    else:
        caption = str(COMPARED)
        rows = [(str(move), str(cost)) for move, cost in advice.others]
    moves = Table.grid(padding=(0, 2), pad_edge=True)
    for row in rows:
        moves.add_row(*row, style="dim")
    heading = Text(f"{advice.situation}: {advice.best}", "bold")
    explanation = str(joined("\n", advice.reason, advice.thumb))
    return Group(heading, explanation, Text(caption, "dim"), moves)


def _drawn_chart(chart: Chart) -> RenderableType:
    """Draw a block of best moves for each kind of hand, above a legend of their codes."""
    grid = Table.grid(padding=(0, 2))
    for kind, rows in chart.items():
        if not rows:
            continue
        grid.add_row(str(wording.HEADINGS[kind]), *up_labels(), style="bold underline")
        for label, codes in merged_rows(chart, kind):
            cells = [Text(code, _STYLES[code[0]]) for code in codes]
            grid.add_row(label, *cells)
        grid.add_row()
    legend = "; ".join(f"{code} {meaning}" for code, meaning in wording.legend(chart))
    return Group(grid, f"{legend}.")
