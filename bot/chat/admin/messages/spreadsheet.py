"""This module writes leaderboards as a CSV file and an Excel workbook, which a spreadsheet opens as they are."""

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

# This matches wherever a cell could begin like a formula. In some locales, a semicolon starts a cell too.
_FORMULA_STARTS = re.compile(r"(?:^|(?<=;))(?=\s*[-=+@\uff1d\uff0b\uff0d\uff20])")
_COLUMNS = "board", "rank", "name", "net", "rounds", "user"


def spreadsheet_message(sheet: bytes, workbook: bytes, period: Period, now: float) -> Message:
    """Attach the CSV file and the workbook, each named after the period."""
    first_day = period.first_day
    stems = {
        Span.DAY: f"day-{first_day}",
        Span.WEEK: str(first_day),
        Span.MONTH: str(first_day)[: len("YYYY-MM")],
        Span.ALL_TIME: "all-time",
    }
    stem = f"holecard-{stems[period.span]}"
    files = [Attachment(f"{stem}.csv", lambda _: sheet), Attachment(f"{stem}.xlsx", lambda _: workbook)]
    words = phrase("**{period}**, every leaderboard:", period=period_names.title(period, now))
    return Message([text(words), *map(attached, files)], files)


def boards_csv(boards: Mapping[str, list[Row]]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    for board, rank, name, *rest in _rows(boards):
        writer.writerow((board, rank, _as_text(name), *rest))
    return sheet.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after this mark.


def boards_workbook(boards: Mapping[str, list[Row]]) -> bytes:
    """Write the boards as a workbook, in which numbers are numbers and names are text in any reader's locale."""
    import xlsxwriter  # This library is seldom needed, so it is not loaded at the start.

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Holecard")
        # Without this handler, a name such as `{=1}` would be written as a formula.
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
        sheet.freeze_panes(1, 0)
        for column in (_COLUMNS.index("name"), _COLUMNS.index("user")):
            sheet.set_column(column, column, 28)
        sheet.write_row(0, 0, _COLUMNS, workbook.add_format({"bold": True}))
        for number, row in enumerate(_rows(boards), 1):
            sheet.write_row(number, 0, row)
    return file.getvalue()


def _rows(boards: Mapping[str, list[Row]]) -> Iterator[tuple[str, int, str, float, int, str]]:
    """Yield the cells of each entry on each board, in the order of `_COLUMNS`.

    A user is written as a mention, because a bare id has more digits than a spreadsheet's numbers hold. A mention stays
    text, and can be pasted into Discord.
    """
    for board, rows in boards.items():
        for entry in rows:
            yield board, entry.rank, entry.name, as_number(entry.net), entry.rounds, f"<@{entry.user}>"


def _as_text(cell: str) -> str:
    """Put an apostrophe before anything in a cell that a spreadsheet would take for a formula."""
    return _FORMULA_STARTS.sub("'", cell)
