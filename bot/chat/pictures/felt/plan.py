"""Where things go on the cloth. Its height follows from the number of seats alone, so no move changes it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from bot.chat.pictures.felt.cards import ASPECT, INDEX
from bot.chat.pictures.felt.cloth import WIDTH
from bot.chat.pictures.ink import drawable, shortened
from bot.engine.table.view import SeatView, TableView

NAME_SIZE = 25
_MARGIN, _ABOVE_CARDS, _BELOW_CARDS = 6, 40, 80
_MOST_IN_ONE_ROW = 3


class Box(NamedTuple):
    """By its middle."""

    x: float
    y: float
    width: float
    height: float

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    @property
    def wide(self) -> bool:
        return self.width > WIDTH * 0.9


class Plan(NamedTuple):
    height: int
    dealer: Box
    seats: list[tuple[SeatView, Box]]
    labels: dict[int, str]
    """By user: their name, or their seat's number if the name cannot be drawn or would not tell them apart."""

    @property
    def line_at(self) -> int:
        return round(self.dealer.bottom) + 28


def plan(view: TableView) -> Plan:
    seats = [seat for seat in view.seats if seat.hands or not view.dealer_hand]
    rows = [seats]
    if len(view.people) == 1:  # This is the commonest picture, so its size decides how many people a line can serve.
        height = 452
        dealer = Box(WIDTH / 2, 80, 300, 128)
    elif len(seats) <= _MOST_IN_ONE_ROW:
        height = 500
        dealer = Box(WIDTH / 2, 92, 300, 152)
    else:
        height = 640
        dealer = Box(WIDTH / 2, 70, 300, 112)
        half = ceil(len(seats) / 2)
        rows = [seats[:half], seats[half:]]
    top = dealer.bottom + 30
    each = (height - top - _MARGIN) / len(rows)
    placed = [one for level, row in enumerate(rows) for one in _share_a_row(row, top + each * (level + 0.5), each)]
    named = [*placed, (view.dealer, beside(dealer))] if view.dealer else placed
    return Plan(height, dealer, placed, _labels(named))


def beside(dealer: Box) -> Box:
    """For a person who deals."""
    return Box(90, dealer.y, 156, 112)


def hand_boxes(seat: Box, lengths: Sequence[int]) -> list[Box]:
    """Split hands are laid in as many rows as gives the largest cards. A box's height is that of its cards."""
    count, width, height = len(lengths), seat.width - 14, seat.height - _ABOVE_CARDS - _BELOW_CARDS + 16
    height += 20 * seat.wide  # Its name and pile share a line.
    gap = 14

    def card_height(rows: int) -> float:
        return fitted(Box(0, 0, width / ceil(count / rows) - gap, height / rows - 16), max(lengths)).height

    rows = max(range(1, min(count, 3) + 1), key=card_height)
    columns, size = ceil(count / rows), card_height(rows)
    across, down = min(width / columns, size * 2.2), min(height / rows, size + 22)
    middle = seat.top + _ABOVE_CARDS + height / 2 - 8
    return [
        Box(
            seat.x + across * (column - (min(columns, count - row * columns) - 1) / 2),
            middle + down * (row - (rows - 1) / 2),
            (width if count == 1 else across) - gap,
            size,
        )
        for row, column in (divmod(number, columns) for number in range(count))
    ]


def fitted(box: Box, count: int) -> Box:
    """With cards small enough that each one's index shows. There are few sizes, so that sprites are reused."""
    fanned = ASPECT * (1 + INDEX * (max(count, 2) - 1))
    return box._replace(height=max(min(box.height, box.width / fanned) // 8 * 8, 24))


def fan(box: Box, count: int) -> list[float]:
    """Where across each of a hand's cards lies."""
    card = box.height * ASPECT
    step = min(card * 0.56, (box.width - card) / max(count - 1, 1))
    return [box.x + step * (number - (count - 1) / 2) for number in range(count)]


def _share_a_row(seats: Sequence[SeatView], y: float, height: float) -> Iterator[tuple[SeatView, Box]]:
    """Someone who splits takes room from their neighbours."""
    shares = [min(1 + 0.8 * max(len(seat.hands) - 1, 0), 2.4) for seat in seats]
    unit = (WIDTH - 2 * _MARGIN) / max(sum(shares), 1)
    for seat, share, so_far in zip(seats, shares, accumulate(shares), strict=True):
        yield seat, Box(_MARGIN + unit * (so_far - share / 2), y, unit * share, height)


def _labels(seats: Sequence[tuple[SeatView, Box]]) -> dict[int, str]:
    names = [drawable(seat.name) for seat, _ in seats]

    def label(number: int, name: str, box: Box) -> str:
        shown = shortened(name, NAME_SIZE, min(box.width - 20, 380))
        could_be = [other for other in names if other == name or (shown != name and other.startswith(shown[:-1]))]
        if name and len(could_be) == 1 and not name.startswith("#"):
            return shown
        return f"#{number}" if len(seats) > 1 else ""

    return {seat.id: label(number + 1, names[number], box) for number, (seat, box) in enumerate(seats)}
