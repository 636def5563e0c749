"""This module draws a table, and the podium at the end of a game, for a terminal."""

from collections.abc import Iterator
from typing import NamedTuple

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from bot.engine.amounts import Halves, plain, signed
from bot.engine.cards import FACE_DOWN, Card, Cards, label
from bot.engine.round.state import Phase
from bot.engine.table.view import HandView, SeatView, TableView
from bot.words import table as wording

_GAP = 2
"""Columns are this many spaces apart."""


class _Row(NamedTuple):
    """A row is one line of the table, which usually shows one hand."""

    name: Text
    cards: Text
    verdict: Text
    amount: Text
    """This is the stake while the round is played, and the result once it is over."""
    holdings: Text


def table(view: TableView, width: int) -> RenderableType:
    """Draw a table in columns if they fit in `width`, and otherwise with each hand under its player's name."""
    rows = list(_rows(view))
    fits = _width_in_columns(rows) <= width
    grid = Table.grid(padding=(0, _GAP))
    for row in rows:
        if fits:
            grid.add_row(*row)
        else:
            grid.add_row(_stacked(row))
    heading = f"{view.terms.rules.title} · {wording.progress(view)}"
    style = "dim" if view.phase is Phase.OVER else "green"
    return Panel(grid, box.ROUNDED, title=heading, border_style=style, expand=False, padding=1)


def podium(view: TableView) -> RenderableType:
    """Draw the final standings, with the bot's points if it has any, and who made the best moves."""
    rules = view.terms.rules
    grid = Table.grid(padding=(0, _GAP))
    for standing in view.standings:
        rank = wording.MEDALS.get(standing.rank, str(standing.rank)) if len(view.standings) > 1 else ""
        grid.add_row(rank, Text(standing.name, "bold"), str(wording.score(rules, standing.score)))
    if rules.points and view.bot_score:
        grid.add_row("", "Dealer", str(wording.score(rules, view.bot_score)), style="dim")
    if view.sharpest:
        grid.add_row("🎯", Text(", ".join(view.sharpest)), f"{view.sharpest_accuracy:.0%} best moves")
    body = grid if view.standings else "No round was played."
    title = "Game over" if rules.points else "Game over: counters won or lost"
    return Panel(body, box.ROUNDED, title=title, border_style="yellow", expand=False, padding=1)


def cards(hand: Cards) -> Text:
    """Draw cards side by side, each as a small coloured block."""
    return Text(" ").join(Text(f" {label(card)} ", _card_style(card)) for card in hand)


def _card_style(card: Card) -> str:
    if card == FACE_DOWN:
        return "bold white on blue"
    suit = card[1]
    return "bold red3 on grey100" if suit in "hd" else "bold grey0 on grey100"


def _width_in_columns(rows: list[_Row]) -> int:
    """Return the width that the rows need side by side, with their gaps and the panel's border and padding."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    gaps = _GAP * (len(widths) - 1)
    border_and_padding = 4
    return sum(widths) + gaps + border_and_padding


def _stacked(row: _Row) -> Text:
    """Fold a row into up to three lines for a narrow terminal, leaving out whatever is empty."""
    lines = []
    for cells in ((row.name, row.holdings), (row.cards,), (row.verdict, row.amount)):
        line = Text("  ").join(cell for cell in cells if cell)
        if line:
            lines.append(line)
    return Text("\n  ", overflow="fold").join(lines)


def _rows(view: TableView) -> Iterator[_Row]:
    """Yield the dealer's row, and then for each player who has cards a blank row, their hands and any insurance."""
    yield _dealers_row(view)
    for seat in view.seats:
        if not seat.hands:
            continue
        yield _blank_row()
        first, *split_off = seat.hands
        yield _hand_row(view, seat, first)._replace(name=_name(seat), holdings=_holdings(view, seat))
        for hand in split_off:
            yield _hand_row(view, seat, hand)
        if seat.insurance:
            yield _insurance_row(seat)


def _blank_row() -> _Row:
    return _Row(Text(), Text(), Text(), Text(), Text())


def _dealers_row(view: TableView) -> _Row:
    rules = view.terms.rules
    hand = view.dealer_shows
    amount = Text()
    if person := view.dealer:
        name = _name(person, f" ({wording.dealer_role(rules)})")
        holdings = _holdings(view, person)
        if view.phase is Phase.OVER:
            amount = _net(person.net)
    else:
        name = Text(f"  {wording.dealer_title(rules)}", "bold")
        score = wording.score(rules, view.bot_score) if rules.points else ""
        holdings = Text(str(score), "dim")
    verdict = Text(str(wording.dealer_verdict(hand, rules)))
    return _Row(name, cards(hand.cards), verdict, amount, holdings)


def _hand_row(view: TableView, seat: SeatView, hand: HandView) -> _Row:
    """Return a hand's row, without the player's name and holdings. After a split, an arrow marks the hand in play."""
    verdict = str(wording.verdict(hand, view.dealer_shows, view.terms.rules))
    if hand.in_play and len(seat.hands) > 1:
        verdict += " ◂"
    amount = _stake_or_result(view, seat, hand)
    return _blank_row()._replace(cards=cards(hand.cards), verdict=Text(verdict), amount=amount)


def _stake_or_result(view: TableView, seat: SeatView, hand: HandView) -> Text:
    if view.phase is Phase.OVER:
        return _net(seat.net if view.terms.rules.points else hand.net)
    if not hand.stake:
        return Text()
    raised = f"+{plain(hand.raised)}" if hand.raised else ""
    return Text(f"stake {plain(hand.stake)}{raised}")


def _insurance_row(seat: SeatView) -> _Row:
    """Return the row that shows a player's insurance: what it won or lost, or until then what it cost."""
    amount = _net(seat.insurance_net) if seat.insurance_net else Text(str(plain(seat.insurance)))
    return _blank_row()._replace(verdict=Text("insurance"), amount=amount)


def _name(seat: SeatView, role: str = "") -> Text:
    """Draw a player's name, with an arrow and in yellow if the table is waiting for them."""
    if seat.asked:
        return Text(f"▶ {seat.name}{role}", "bold yellow")
    return Text(f"  {seat.name}{role}", "bold")


def _net(net: Halves) -> Text:
    """Draw an amount with its sign, in green if it was won and in red if it was lost."""
    if net > 0:
        style = "bold green"
    elif net < 0:
        style = "bold red"
    else:
        style = "dim"
    return Text(str(signed(net)), style)


def _holdings(view: TableView, seat: SeatView) -> Text:
    """Draw a player's pile of counters, or their score in a game for points."""
    return Text(str(wording.holdings(view.terms.rules, seat)), "dim")
