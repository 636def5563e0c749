"""Leaderboards as a CSV file that a spreadsheet opens as it is."""

import csv
import io
import re
from collections.abc import Mapping

from bot.chat.kit.layout import Attachment, Message, attached, text
from bot.chat.league.messages import weeks
from bot.engine.amounts import as_number
from bot.language.phrases import phrase
from bot.league.calendar import Calendar
from bot.store.league.boards import Row
from bot.store.league.weeks import Week

# Where a cell could begin like a formula. A spreadsheet set to another locale starts a cell at a semicolon too.
_FORMULA_STARTS = re.compile(r"(?:^|(?<=;))(?=\s*[-=+@\uff1d\uff0b\uff0d\uff20])")


def spreadsheet_message(sheet: bytes, week: Week | None, calendar: Calendar, now: float) -> Message:
    period = f"{calendar.local(week.starts):%Y-%m-%d}" if week else "all-time"
    file = Attachment(f"holecard-{period}.csv", lambda _: sheet)
    return Message(
        [text(phrase("**{period}**, every board:", period=weeks.title(week, calendar, now))), attached(file)], [file]
    )


def boards_csv(boards: Mapping[str, list[Row]]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["board", "rank", "name", "net", "rounds", "user"])
    for board, rows in boards.items():
        # A bare id has more digits than a spreadsheet's numbers do. This form stays text, and pastes as a mention.
        writer.writerows(
            [board, one.rank, _as_text(one.name), as_number(one.net), one.rounds, f"<@{one.user}>"] for one in rows
        )
    return sheet.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after this mark.


def _as_text(cell: str) -> str:
    return _FORMULA_STARTS.sub("'", cell)
