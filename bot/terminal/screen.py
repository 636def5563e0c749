"""The table, drawn for a terminal."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from bot.engine.amounts import Halves, plain, signed
from bot.engine.cards import FACE_DOWN, Cards, label
from bot.engine.round.state import Phase
from bot.engine.table.view import SeatView, TableView
from bot.words import table as wording


def table(view: TableView, width: int) -> RenderableType:
    """In columns if they fit in `width`, and otherwise with each hand under its player's name."""
    rows = [[cell if isinstance(cell, Text) else Text(str(cell)) for cell in row] for row in _rows(view)]
    needed = sum(max(row[column].cell_len for row in rows) + 2 for column in range(5)) + 2
    grid = Table.grid(padding=(0, 2))
    for name, hand, verdict, amount, holdings in rows:
        if needed <= width:
            grid.add_row(name, hand, verdict, amount, holdings)
        else:
            lines = [Text("  ").join(filter(None, cells)) for cells in ((name, holdings), (hand,), (verdict, amount))]
            grid.add_row(Text("\n  ", overflow="fold").join(filter(None, lines)))
    heading = f"{view.terms.rules.title} · {wording.progress(view)}"
    style = "dim" if view.phase is Phase.OVER else "green"
    return Panel(grid, box.ROUNDED, title=heading, border_style=style, expand=False, padding=1)


def _rows(view: TableView) -> Iterator[tuple[object, ...]]:
    """Name, cards, verdict, stake or result, and holdings."""
    dealer, rules, over = view.dealer_shows, view.terms.rules, view.phase is Phase.OVER
    shows = cards(dealer.cards), wording.dealer_verdict(dealer, rules)
    if person := view.dealer:
        yield (
            _name(person, f" ({wording.dealer_role(rules)})"),
            *shows,
            _net(person.net) if over else "",
            _holdings(view, person),
        )
    else:
        score = wording.score(rules, view.bot_score) if rules.points else ""
        yield Text(f"  {wording.dealer_title(rules)}", "bold"), *shows, "", Text(str(score), "dim")
    for seat in (seat for seat in view.seats if seat.hands):
        yield ("",) * 5
        for index, hand in enumerate(seat.hands):
            pointer = " ◂" if hand.in_play and len(seat.hands) > 1 else ""
            stake = f"stake {plain(hand.stake)}" + (f"+{plain(hand.raised)}" if hand.raised else "")
            yield (
                "" if index else _name(seat),
                cards(hand.cards),
                f"{wording.verdict(hand, dealer, rules)}{pointer}",
                _net(seat.net if rules.points else hand.net) if over else stake if hand.stake else "",
                "" if index else _holdings(view, seat),
            )
        if seat.insurance:
            yield "", "", "insurance", _net(seat.insurance_net) if seat.insurance_net else plain(seat.insurance), ""


def podium(view: TableView) -> RenderableType:
    rules, grid = view.terms.rules, Table.grid(padding=(0, 2))
    for standing in view.standings:
        rank = wording.MEDALS.get(standing.rank, str(standing.rank)) if len(view.standings) > 1 else ""
        grid.add_row(rank, Text(standing.name, "bold"), str(wording.score(rules, standing.score)))
    if rules.points and view.bot_score:
        grid.add_row("", "Dealer", str(wording.score(rules, view.bot_score)), style="dim")
    if view.sharpest:
        grid.add_row("🎯", Text(", ".join(view.sharpest)), f"{view.sharpest_accuracy:.0%} best moves")
    body = grid if view.standings else "No round was played."
    return Panel(body, box.ROUNDED, title="Game over", border_style="yellow", expand=False, padding=1)


def cards(hand: Cards) -> Text:
    def style(card: str) -> str:
        return "white on blue" if card == FACE_DOWN else f"{'red3' if card[1] in 'hd' else 'grey0'} on grey100"

    return Text(" ").join(Text(f" {label(card)} ", f"bold {style(card)}") for card in hand)


def _name(seat: SeatView, role: str = "") -> Text:
    return Text(f"{'▶' if seat.asked else ' '} {seat.name}{role}", "bold yellow" if seat.asked else "bold")


def _net(net: Halves) -> Text:
    return Text(str(signed(net)), "bold green" if net > 0 else "bold red" if net else "dim")


def _holdings(view: TableView, seat: SeatView) -> Text:
    return Text(str(wording.holdings(view.terms.rules, seat)), "dim")
