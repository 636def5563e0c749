"""Leaderboards as a CSV file that a spreadsheet opens as it is."""

import csv
import io
import re
from collections.abc import Mapping

from bot.engine.amounts import as_number
from bot.store.boards import Row

# Where a cell could begin like a formula. A spreadsheet set to another locale starts a cell at a semicolon too.
_FORMULA_STARTS = re.compile(r"(?:^|(?<=;))(?=\s*[-=+@\uff1d\uff0b\uff0d\uff20])")


def boards_csv(boards: Mapping[str, list[Row]]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["board", "rank", "name", "net", "rounds", "user"])
    for board, rows in boards.items():
        # A bare id has more digits than a spreadsheet's numbers do. This form stays text, and pastes as a mention.
        writer.writerows(
            [board, row.rank, _as_text(row.name), as_number(row.net), row.rounds, f"<@{row.user}>"] for row in rows
        )
    return sheet.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after this mark.


def _as_text(name: str) -> str:
    return _FORMULA_STARTS.sub("'", name)
