"""Hints and the strategy chart, drawn for a terminal."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from bot.advisor.strategy import Chart, merged_rows, up_labels
from bot.words import odds as wording

_STYLES = {"H": "", "S": "yellow", "D": "bold green", "P": "bold blue", "R": "bold red"}


def hint(advice: wording.Hint) -> RenderableType:
    moves = Table.grid(padding=(0, 2), pad_edge=True)
    for place, row in enumerate(advice.moves):
        moves.add_row(*row, style="" if place else "bold green")
    return Group(Text.assemble((f"{advice.best}. ", "bold"), advice.situation), advice.measure, moves, advice.risk)


def chart(best_moves: Chart) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    for kind in (kind for kind, rows in best_moves.items() if rows):
        grid.add_row(wording.HEADINGS[kind], *up_labels(), style="bold underline")
        for label, codes in merged_rows(best_moves, kind):
            grid.add_row(label, *(Text(code, _STYLES[code[0]]) for code in codes))
        grid.add_row()
    return Group(grid, "; ".join(f"{code} {meaning}" for code, meaning in wording.legend(best_moves)) + ".")
