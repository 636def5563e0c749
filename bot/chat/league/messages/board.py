"""This message shows a leaderboard, a page at a time."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot import presets
from bot.chat.kit.layout import GOLD, Button, Message, Part, Style, divider, page_buttons, panel, row, text
from bot.chat.kit.markdown import bold, dotted, heading, small, when
from bot.chat.kit.taps import Tap
from bot.chat.league.messages import period_names
from bot.chat.league.messages.period_names import EMBLEMS
from bot.chat.play.messages.nights import HOME_GAME, NIGHTS_WON, tally_in_brief
from bot.chat.play.messages.play_alone import PLAY
from bot.chat.play.messages.standings import medal_or_number, number
from bot.engine.amounts import signed
from bot.language.phrases import Phrase, joined, phrase, plural, term
from bot.league.calendar import Span
from bot.league.champion import WEEKS_ROUNDS
from bot.league.counting import MAIN
from bot.league.nights import NightsWon
from bot.store.league.boards import Page, Row
from bot.words import table as wording

_TABS = {
    Span.DAY: (term("period", "Today"), "today"),
    Span.WEEK: (term("period", "Week"), "week"),
    Span.MONTH: (term("period", "Month"), "month"),
    Span.ALL_TIME: (term("period", "All time"), "all time"),
}
"""Each tab has a label, and the words by which its button asks for the current period."""


class TurnBoard(Tap, tag="board"):
    """This tap replaces a leaderboard with another page, period or board."""

    period: str
    board: str
    page: int


def tally_message(tally: Sequence[NightsWon]) -> Message:
    """Show the nights won, in a server that has no ranked rounds at all."""
    lines = []
    for name, won in tally:
        rank = 1 + sum(other.nights_won > won for other in tally)
        marker = medal_or_number(rank) if won else number(rank)
        lines.append(joined(" ", marker, bold(name), str(won)))
    return panel(text(heading(NIGHTS_WON)), text(*lines), row([HOME_GAME]), colour=GOLD)


def board_message(page: Page, now: float, tally: Sequence[NightsWon] = ()) -> Message:
    """Show a page of a board, with the reader's own row. The `tally` of game nights is given for an empty board."""
    period = page.board.period
    reference = period_names.reference(period)
    lines = [_line_on(page, entry, now) for entry in page.rows] or [phrase("Nobody is on this leaderboard.")]
    own_row = []
    if page.own and page.own not in page.rows:
        own_row = [divider(), text(_line_on(page, page.own, now))]
    explains_the_title = page.least_rounds and page.rows and page.number == 0
    buttons = page_buttons(partial(TurnBoard, reference, page.board.name), page.number, has_next=page.has_next)
    if not page.rows:
        buttons.append(PLAY)
    if page.board.name != MAIN:
        buttons.append(Button(board_title(MAIN), TurnBoard(reference, MAIN, 0)))
    board = panel(
        text(heading(period_names.title(period, now)), small(dotted(*_subtitle(page, now)))),
        text(*lines),
        text(tally_in_brief(tally)) if tally else None,
        *own_row,
        text(small(what_it_takes(period.span, page.least_rounds))) if explains_the_title else None,
        row(buttons),
        text(small(phrase("With unranked rounds too:"))) if page.others else None,
        row([Button(board_title(other), TurnBoard(reference, other, 0)) for other in page.others]),
        colour=GOLD,
    )
    return Message([*board.parts, _tabs(page, now)])


def _tabs(page: Page, now: float) -> Part:
    """Offer today, this week, this month and all time. The tab of the period on show is highlighted."""
    period = page.board.period
    tabs = []
    for span, (label, words) in _TABS.items():
        is_on_show = span is period.span and period_names.is_current(period, now)
        style = Style.primary if is_on_show else Style.secondary
        tabs.append(Button(label, TurnBoard(words, page.board.name, 0), style))
    return row(tabs, unbroken=True)


def what_it_takes(span: Span = Span.WEEK, rounds: int = WEEKS_ROUNDS) -> Phrase:
    """Say what someone needs in order to win a period."""
    if span is Span.DAY:
        return plural(
            "A day's winner needs {count} ranked round and a net gain.",
            "A day's winner needs {count} ranked rounds and a net gain.",
            rounds,
        )
    return plural(
        "A champion needs {count} ranked round and a net gain.",
        "A champion needs {count} ranked rounds and a net gain.",
        rounds,
    )


def board_title(board: str) -> Phrase:
    return term("a leaderboard", "Ranked") if board == MAIN else presets.preset(board).called


def medal(entry: Row) -> str:
    """Return an entry's medal, or its rank as a number if it is outside the best three or has no gain."""
    return medal_or_number(entry.rank) if entry.net > 0 else number(entry.rank)


def entry_line(entry: Row, marker: str | None, remark: Phrase | None = None) -> Phrase:
    """Write an entry as its marker, such as a medal, and then its name, net, rounds and any remark."""
    return joined(" ", marker, bold(entry.name), dotted(signed(entry.net), wording.rounds(entry.rounds)), remark)


def running_line(entry: Row, least_rounds: int = WEEKS_ROUNDS) -> Phrase:
    """Write an entry of a period that is not over, with the rounds that it still needs in order to win."""
    needed = least_rounds - entry.rounds
    remark = plural("({count} to go)", "({count} to go)", needed) if needed > 0 else None
    return entry_line(entry, medal(entry), remark)


def finished_line(entry: Row, marker: str | None, least_rounds: int) -> Phrase:
    """Write an entry of a period that is over, with the rounds by which it fell short of being able to win."""
    needed = least_rounds - entry.rounds
    remark = plural("({count} short)", "({count} short)", needed) if needed > 0 else None
    return entry_line(entry, marker, remark)


def _line_on(page: Page, entry: Row, now: float) -> Phrase:
    """Write an entry as this page shows it, with a pointer if it is the reader's own."""
    period = page.board.period
    if not page.least_rounds or now < period.ends:
        words = running_line(entry, page.least_rounds)
    else:  # Nobody gets a medal, which could seem to outrank the title.
        marker = EMBLEMS[period.span] if entry.user in page.champions else number(entry.rank)
        words = finished_line(entry, marker, page.least_rounds)
    return joined(" ", words, entry == page.own and "👈")


def _subtitle(page: Page, now: float) -> Iterator[Phrase]:
    name = board_title(page.board.name)
    yield name if page.board.name == MAIN else phrase("{rules}, ranked or not", rules=name)
    if page.number or page.has_next:
        yield phrase("page {number}", number=page.number + 1)
    period = page.board.period
    if now < period.ends:
        yield phrase("ends {when}", when=when(period.ends))
    elif period.span is Span.WEEK:
        yield phrase("ended {date}", date=when(period.ends, "D"))
