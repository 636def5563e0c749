"""Hints and the strategy chart, drawn for a terminal."""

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


def print_hand(position: Position, *, as_json: bool) -> None:
    if as_json:
        advice = advise(position)
        print(json.dumps({"ev": advice.values, "best": advice.best, "bust": bust_chance(position)}))
    else:
        Console(highlight=False, markup=False).print(drawn_hint(hint(position), exact=True))


def print_game(rules: Rules, *, as_json: bool) -> None:
    best = strategy(rules)
    if as_json:
        print(json.dumps({"player_edge_pct": round(best.edge * 100, 8), "columns": up_labels(), "chart": best.chart}))
    else:
        edge = [] if rules.points else [str(wording.edge(best.edge, rules.decks_for(1)))]
        Console(highlight=False, markup=False).print(Group(_chart(best.chart), *edge))


def drawn_hint(given: Hint, *, exact: bool = False) -> RenderableType:
    """With how the other moves compare, or the `exact` value of each."""
    advice, moves = worded(given), Table.grid(padding=(0, 2), pad_edge=True)
    values = sorted(given.advice.values.items(), key=lambda entry: -entry[1])
    for row in [(LABELS[move], f"{worth:+.3f}") for move, worth in values] if exact else advice.others:
        moves.add_row(*map(str, row), style="dim")
    heading = Text(f"{advice.situation}: {advice.best}", "bold")
    measure = "On average, for each unit of the first stake:" if exact else str(COMPARED)
    return Group(heading, str(joined("\n", advice.reason, advice.thumb)), Text(measure, "dim"), moves)


def _chart(best_moves: Chart) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    for kind in (kind for kind, rows in best_moves.items() if rows):
        grid.add_row(str(wording.HEADINGS[kind]), *up_labels(), style="bold underline")
        for label, codes in merged_rows(best_moves, kind):
            grid.add_row(label, *(Text(code, _STYLES[code[0]]) for code in codes))
        grid.add_row()
    return Group(grid, "; ".join(f"{code} {meaning}" for code, meaning in wording.legend(best_moves)) + ".")
