"""A leaderboard, a page at a time."""

from collections.abc import Iterator
from functools import partial

from bot import presets
from bot.chat.kit.layout import GOLD, Button, Message, divider, page_buttons, panel, row, text
from bot.chat.kit.markdown import bold, dotted, heading, small, when
from bot.chat.kit.taps import Tap
from bot.chat.league.messages import weeks
from bot.chat.play.messages.standings import medal_or_number, number
from bot.engine.amounts import signed
from bot.language.phrases import Phrase, joined, phrase, plural
from bot.league.champion import LEAST_ROUNDS, rounds_needed
from bot.league.counting import MAIN
from bot.store.league.boards import Page, Row
from bot.words import table as wording

WHAT_IT_TAKES = plural(
    "A champion needs {count} ranked round and a net gain.",
    "A champion needs {count} ranked rounds and a net gain.",
    LEAST_ROUNDS,
)


class TurnBoard(Tap, tag="board"):
    period: str
    board: str
    page: int


class OpenBoard(Tap, tag="open-board"):
    """Answers with a board, and leaves its own message alone."""

    period: str
    board: str


def board_message(page: Page, now: float) -> Message:
    week, is_main = page.board.week, page.board.name == MAIN
    period = weeks.reference(week)
    lines = [_line_on(page, entry, now) for entry in page.rows]
    own = [divider(), text(_line_on(page, page.own, now))] if page.own and page.own not in page.rows else []
    in_the_running = is_main and week is not None and bool(page.rows) and not page.number
    pages = page_buttons(partial(TurnBoard, period, page.board.name), page.number, has_next=page.has_next)
    if not is_main:
        pages.append(Button(board_title(MAIN), TurnBoard(period, MAIN, 0)))
    return panel(
        text(heading(weeks.title(week, page.calendar, now)), small(dotted(*_subtitle(page, now)))),
        text(*lines or [phrase("Nobody is on this board. `/deal` to play.")]),
        *own,
        text(in_the_running and small(WHAT_IT_TAKES)),
        row(pages),
        text(small(phrase("Other boards with play:"))) if page.others else None,
        row([Button(board_title(other), TurnBoard(period, other, 0)) for other in page.others]),
        colour=GOLD,
    )


def board_title(board: str) -> Phrase:
    return phrase("Main board") if board == MAIN else presets.preset(board).called


def line(entry: Row, marker: str | None, remark: Phrase | None = None) -> Phrase:
    return joined(" ", marker, bold(entry.name), dotted(signed(entry.net), wording.rounds(entry.rounds)), remark)


def running_line(entry: Row) -> Phrase:
    """On the main board of a week that is not over."""
    needed = rounds_needed(entry.rounds)
    return line(
        entry, medal_or_number(entry.rank), plural("({count} to go)", "({count} to go)", needed) if needed else None
    )


def finished_line(entry: Row, marker: str | None) -> Phrase:
    needed = rounds_needed(entry.rounds)
    return line(entry, marker, plural("({count} short)", "({count} short)", needed) if needed else None)


def _line_on(page: Page, entry: Row, now: float) -> Phrase:
    week = page.board.week
    if week is None or page.board.name != MAIN:
        words = line(entry, medal_or_number(entry.rank))
    elif now < week.ends:
        words = running_line(entry)
    else:  # No medal, which could seem to outrank the crown.
        words = finished_line(entry, "👑" if entry.user in page.champions else number(entry.rank))
    return joined(" ", words, entry == page.own and "👈")


def _subtitle(page: Page, now: float) -> Iterator[Phrase]:
    yield board_title(page.board.name)
    if page.number or page.has_next:
        yield phrase("page {number}", number=page.number + 1)
    if (week := page.board.week) and now < week.ends:
        yield phrase("ends {when}", when=when(week.ends))
    elif week:
        yield phrase("ended {date}", date=when(week.ends, "D"))
