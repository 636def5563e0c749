"""A leaderboard, a page at a time."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot import presets
from bot.chat.kit.layout import GOLD, Button, Message, Style, divider, page_buttons, panel, row, text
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
from bot.league.nights import Count
from bot.store.league.boards import Page, Row
from bot.words import table as wording

_TABS = {
    Span.DAY: (term("period", "Today"), "today"),
    Span.WEEK: (term("period", "Week"), "week"),
    Span.MONTH: (term("period", "Month"), "month"),
    Span.ALL_TIME: (term("period", "All time"), "all time"),
}


class TurnBoard(Tap, tag="board"):
    period: str
    board: str
    page: int


def tally_message(tally: Sequence[Count]) -> Message:
    """Show the nights won, in a server that has no ranked rounds at all."""
    lines = []
    for name, won in tally:
        rank = 1 + sum(other.nights_won > won for other in tally)
        lines.append(joined(" ", medal_or_number(rank) if won else number(rank), bold(name), str(won)))
    return panel(text(heading(NIGHTS_WON)), text(*lines), row([HOME_GAME]), colour=GOLD)


def board_message(page: Page, now: float, tally: Sequence[Count] = ()) -> Message:
    """Show a page of a board. The `tally` of game nights is given for one that is empty."""
    period, name = page.board.period, page.board.name
    same = period_names.reference(period)
    lines = [_line_on(page, entry, now) for entry in page.rows]
    own = [divider(), text(_line_on(page, page.own, now))] if page.own and page.own not in page.rows else []
    contested = page.least_rounds and bool(page.rows) and not page.number
    pages = page_buttons(partial(TurnBoard, same, name), page.number, has_next=page.has_next)
    if not page.rows:
        pages.append(PLAY)
    if name != MAIN:
        pages.append(Button(board_title(MAIN), TurnBoard(same, MAIN, 0)))
    shown = period.span if period_names.is_present(period, now) else None
    tabs = [
        Button(label, TurnBoard(words, name, 0), Style.primary if span is shown else Style.secondary)
        for span, (label, words) in _TABS.items()
    ]
    return Message(
        [
            *panel(
                text(heading(period_names.title(period, now)), small(dotted(*_subtitle(page, now)))),
                text(*lines or [phrase("Nobody is on this leaderboard.")]),
                text(tally_in_brief(tally)) if tally else None,
                *own,
                text(contested and small(what_it_takes(period.span, page.least_rounds))),
                row(pages),
                text(small(phrase("With unranked rounds too:"))) if page.others else None,
                row([Button(board_title(other), TurnBoard(same, other, 0)) for other in page.others]),
                colour=GOLD,
            ).parts,
            row(tabs, unbroken=True),
        ]
    )


def what_it_takes(span: Span = Span.WEEK, rounds: int = WEEKS_ROUNDS) -> Phrase:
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
    """There is none without a gain."""
    return medal_or_number(entry.rank) if entry.net > 0 else number(entry.rank)


def line(entry: Row, marker: str | None, remark: Phrase | None = None) -> Phrase:
    return joined(" ", marker, bold(entry.name), dotted(signed(entry.net), wording.rounds(entry.rounds)), remark)


def running_line(entry: Row, least_rounds: int = WEEKS_ROUNDS) -> Phrase:
    """In a period that is not over."""
    needed = least_rounds - entry.rounds
    return line(entry, medal(entry), plural("({count} to go)", "({count} to go)", needed) if needed > 0 else None)


def finished_line(entry: Row, marker: str | None, least_rounds: int) -> Phrase:
    needed = least_rounds - entry.rounds
    return line(entry, marker, plural("({count} short)", "({count} short)", needed) if needed > 0 else None)


def _line_on(page: Page, entry: Row, now: float) -> Phrase:
    period = page.board.period
    if not page.least_rounds or now < period.ends:
        words = running_line(entry, page.least_rounds)
    else:  # No medal, which could seem to outrank the title.
        marker = EMBLEMS[period.span] if entry.user in page.champions else number(entry.rank)
        words = finished_line(entry, marker, page.least_rounds)
    return joined(" ", words, entry == page.own and "👈")


def _subtitle(page: Page, now: float) -> Iterator[Phrase]:
    name = board_title(page.board.name)
    yield name if page.board.name == MAIN else phrase("{rules}, ranked or not", rules=name)
    if page.number or page.has_next:
        yield phrase("page {number}", number=page.number + 1)
    if now < (period := page.board.period).ends:
        yield phrase("ends {when}", when=when(period.ends))
    elif period.span is Span.WEEK:
        yield phrase("ended {date}", date=when(period.ends, "D"))
