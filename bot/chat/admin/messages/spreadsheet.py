"""Leaderboards as a CSV file that a spreadsheet opens as it is."""

import csv
import io
import re
from collections.abc import Iterator, Mapping

from bot.chat.kit.layout import Attachment, Message, attached, text
from bot.chat.league.messages import period_names
from bot.engine.amounts import as_number
from bot.language.phrases import phrase
from bot.league.calendar import Span
from bot.store.league.boards import Row
from bot.store.league.periods import Period

# Where a cell could begin like a formula. A spreadsheet set to another locale starts a cell at a semicolon too.
_FORMULA_STARTS = re.compile(r"(?:^|(?<=;))(?=\s*[-=+@\uff1d\uff0b\uff0d\uff20])")
_COLUMNS = "board", "rank", "name", "net", "rounds", "user"


def spreadsheet_message(sheet: bytes, workbook: bytes, period: Period, now: float) -> Message:
    first = period.first_day
    stems = {Span.DAY: f"day-{first}", Span.WEEK: str(first), Span.MONTH: str(first)[:7], Span.ALL_TIME: "all-time"}
    files = [
        Attachment(f"holecard-{stems[period.span]}.csv", lambda _: sheet),
        Attachment(f"holecard-{stems[period.span]}.xlsx", lambda _: workbook),
    ]
    words = phrase("**{period}**, every leaderboard:", period=period_names.title(period, now))
    return Message([text(words), *map(attached, files)], files)


def boards_csv(boards: Mapping[str, list[Row]]) -> bytes:
    writer = csv.writer(sheet := io.StringIO())
    writer.writerow(_COLUMNS)
    writer.writerows((board, rank, _as_text(name), *rest) for board, rank, name, *rest in _rows(boards))
    return sheet.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after this mark.


def boards_workbook(boards: Mapping[str, list[Row]]) -> bytes:
    """Whatever its reader's country, its numbers are numbers and its names are text."""
    import xlsxwriter  # It is seldom needed.

    with xlsxwriter.Workbook(file := io.BytesIO(), {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Holecard")
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))  # Or `{=1}` is a formula.
        sheet.freeze_panes(1, 0)
        for column in (_COLUMNS.index("name"), _COLUMNS.index("user")):
            sheet.set_column(column, column, 28)
        sheet.write_row(0, 0, _COLUMNS, workbook.add_format({"bold": True}))
        for number, row in enumerate(_rows(boards), 1):
            sheet.write_row(number, 0, row)
    return file.getvalue()


def _rows(boards: Mapping[str, list[Row]]) -> Iterator[tuple[str, int, str, float, int, str]]:
    """A bare id has more digits than a spreadsheet's numbers do. This form stays text, and pastes as a mention."""
    for board, rows in boards.items():
        yield from ((board, one.rank, one.name, as_number(one.net), one.rounds, f"<@{one.user}>") for one in rows)


def _as_text(cell: str) -> str:
    return _FORMULA_STARTS.sub("'", cell)
