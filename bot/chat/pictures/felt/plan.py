"""This module works out where things go on the cloth.

The picture's height follows from the number of seats alone, so no move changes it.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from bot.chat.pictures.felt.cards import ASPECT, INDEX
from bot.chat.pictures.felt.cloth import WIDTH
from bot.chat.pictures.ink import drawable, shortened
from bot.engine.table.view import SeatView, TableView

NAME_SIZE = 25
_MARGIN = 6
_ABOVE_CARDS = 40
_BELOW_CARDS = 80
_BETWEEN_HANDS = 14
_MOST_SEATS_IN_ONE_ROW = 3
_MOST_ROWS_OF_HANDS = 3
_CARD_HEIGHT_STEP = 8
_LEAST_CARD_HEIGHT = 24


class Box(NamedTuple):
    """A box is a rectangle on the cloth, whose middle is at `x` and `y`."""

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
    def spans_the_cloth(self) -> bool:
        return self.width > WIDTH * 0.9


class Plan(NamedTuple):
    """A plan gives the height of a table's picture, and the box and label of everyone in it."""

    height: int
    dealer: Box
    seats: list[tuple[SeatView, Box]]
    labels: dict[int, str]
    """This maps each user to their name, or to their seat's number if no name can be drawn that tells them apart."""

    @property
    def line_at(self) -> int:
        """Return how far down the picture the dealer's side ends."""
        return round(self.dealer.bottom) + 28


def plan(view: TableView) -> Plan:
    """Lay a table out, with the dealer at the top and the seats in one or two rows below.

    Once cards have been dealt, only the seats that hold a hand are shown.
    """
    seats = [seat for seat in view.seats if seat.hands or not view.dealer_hand]
    rows = [seats]
    if len(view.people) == 1:
        # This is the commonest picture, so its size decides how many people the host's upload speed can serve.
        height = 452
        dealer = Box(WIDTH / 2, 80, 300, 128)
    elif len(seats) <= _MOST_SEATS_IN_ONE_ROW:
        height = 500
        dealer = Box(WIDTH / 2, 92, 300, 152)
    else:
        height = 640
        dealer = Box(WIDTH / 2, 70, 300, 112)
        half = ceil(len(seats) / 2)
        rows = [seats[:half], seats[half:]]
    top = dealer.bottom + 30
    row_height = (height - top - _MARGIN) / len(rows)
    placed: list[tuple[SeatView, Box]] = []
    for index, row in enumerate(rows):
        y = top + row_height * (index + 0.5)
        placed += _share_a_row(row, y, row_height)
    labelled = list(placed)
    if view.dealer:
        labelled.append((view.dealer, beside_the_dealer(dealer)))
    return Plan(height, dealer, placed, _labels(labelled))


def beside_the_dealer(dealer: Box) -> Box:
    """Return the box to the left of the dealer's cards, which shows the person who deals or the bot's points."""
    return Box(90, dealer.y, 156, 112)


def hand_boxes(seat: Box, lengths: Sequence[int]) -> list[Box]:
    """Divide a seat's box among its hands, given how many cards each hand has. A box is as high as its cards.

    Split hands are laid in as many rows as gives the largest cards.
    """
    count = len(lengths)
    width = seat.width - _BETWEEN_HANDS
    height = seat.height - _ABOVE_CARDS - _BELOW_CARDS + 16
    if seat.spans_the_cloth:  # The name and the pile share a line, which leaves more room for cards.
        height += 20

    def card_height_with(rows: int) -> float:
        columns = ceil(count / rows)
        room = Box(0, 0, width / columns - _BETWEEN_HANDS, height / rows - 16)
        return fitted(room, max(lengths)).height

    most_rows = min(count, _MOST_ROWS_OF_HANDS)
    rows = max(range(1, most_rows + 1), key=card_height_with)
    columns = ceil(count / rows)
    card_height = card_height_with(rows)
    step_across = min(width / columns, card_height * 2.2)
    step_down = min(height / rows, card_height + 22)
    hand_width = (width if count == 1 else step_across) - _BETWEEN_HANDS
    middle_y = seat.top + _ABOVE_CARDS + height / 2 - 8
    boxes = []
    for index in range(count):
        row, column = divmod(index, columns)
        hands_in_row = min(columns, count - row * columns)
        x = seat.x + step_across * _steps_from_the_middle(column, hands_in_row)
        y = middle_y + step_down * _steps_from_the_middle(row, rows)
        boxes.append(Box(x, y, hand_width, card_height))
    return boxes


def fitted(box: Box, count: int) -> Box:
    """Return a hand's box with its height cut, so that `count` cards fit across it with every index showing.

    The height is rounded down to one of a few sizes, so that sprites are reused.
    """
    covered_cards = max(count, 2) - 1
    width_over_height = ASPECT * (1 + INDEX * covered_cards)
    tallest = min(box.height, box.width / width_over_height)
    rounded = tallest // _CARD_HEIGHT_STEP * _CARD_HEIGHT_STEP
    return box._replace(height=max(rounded, _LEAST_CARD_HEIGHT))


def fan(box: Box, count: int) -> list[float]:
    """Return the x of the middle of each card, when a hand of `count` overlapping cards is centred in a box."""
    card_width = box.height * ASPECT
    step_that_fills_the_box = (box.width - card_width) / max(count - 1, 1)
    step = min(card_width * 0.56, step_that_fills_the_box)
    return [box.x + step * _steps_from_the_middle(index, count) for index in range(count)]


def _steps_from_the_middle(index: int, count: int) -> float:
    """Return how far an item is from the middle of `count` evenly spaced items, such as -1 for the first of three."""
    return index - (count - 1) / 2


def _share_a_row(seats: Sequence[SeatView], y: float, height: float) -> Iterator[tuple[SeatView, Box]]:
    """Divide the cloth's width among a row of seats, and yield each seat with its box."""
    shares = [_share_of(seat) for seat in seats]
    unit = (WIDTH - 2 * _MARGIN) / max(sum(shares), 1)
    for seat, share, so_far in zip(seats, shares, accumulate(shares), strict=True):
        x = _MARGIN + unit * (so_far - share / 2)
        yield seat, Box(x, y, unit * share, height)


def _share_of(seat: SeatView) -> float:
    """Return a seat's width, where a usual seat's is 1. Someone who splits takes room from their neighbours."""
    splits = max(len(seat.hands) - 1, 0)
    return min(1 + 0.8 * splits, 2.4)


def _labels(seats: Sequence[tuple[SeatView, Box]]) -> dict[int, str]:
    """Label each user with their name, or else with their seat's number. Someone who is alone needs no number."""
    names = [drawable(seat.name) for seat, _ in seats]
    labels = {}
    for index, (seat, box) in enumerate(seats):
        name = names[index]
        shown = shortened(name, NAME_SIZE, min(box.width - 20, 380))
        if _tells_apart(shown, name, names):
            labels[seat.id] = shown
        elif len(seats) > 1:
            labels[seat.id] = f"#{index + 1}"
        else:
            labels[seat.id] = ""
    return labels


def _tells_apart(shown: str, name: str, names: Sequence[str]) -> bool:
    """Tell whether a name, shown whole or cut short, could be taken for no other name and for no seat's number."""
    if not name or name.startswith("#"):
        return False
    if shown == name:
        return names.count(name) == 1
    beginning = shown.removesuffix("…")
    return sum(other.startswith(beginning) for other in names) == 1
