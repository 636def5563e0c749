"""This module draws a graph of the leaders' totals through a week or a month."""

from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.chat.pictures.ink import CHALK, DUST, SLATE, drawable, figure, font, shortened
from bot.chat.pictures.palette import Edge, Palette
from bot.engine.amounts import signed
from bot.language.phrases import Language, weekday
from bot.league.calendar import Span
from bot.store.league.boards import Row
from bot.store.league.results import Result, Runner

_WIDTH = 1440
_HEIGHT = 860
_MARGIN = 44
_FONT_SIZE = 54
_LABELS_WIDTH = 400

# These are the edges of the area that holds the lines. The names are to its right, and the dates below it.
_LEFT = _MARGIN
_RIGHT = _WIDTH - _LABELS_WIDTH - _MARGIN
_TOP = _MARGIN + _FONT_SIZE
_BOTTOM = _HEIGHT - 2 * _MARGIN - _FONT_SIZE

_INKS = ("#f6c344", "#6cb4ff", "#ff8a8a", "#6fdc9a", "#c9a2ff")
_GRID = "#3a3f47"
_PALETTE = Palette([Edge(SLATE, CHALK, 4), Edge(_GRID, DUST, 2), *(Edge(SLATE, ink, 3) for ink in _INKS)])


class _Axes(NamedTuple):
    """The axes turn an instant of the period, and a total from `low` to `high`, into a point of the picture."""

    starts: float
    ends: float
    low: int
    high: int

    def x(self, instant: float) -> float:
        share = (instant - self.starts) / (self.ends - self.starts)
        return _LEFT + (_RIGHT - _LEFT) * min(max(share, 0), 1)

    def y(self, net: int) -> float:
        share = (net - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return _BOTTOM - (_BOTTOM - _TOP) * share


def draw_race(result: Result, language: Language) -> bytes:
    """Draw the leaders' running totals as a PNG, with a coloured line for each leader that ends in their name."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), SLATE)
    pen = ImageDraw.Draw(image)
    nets = [0]
    for runner in result.race:
        nets += [net for _, net in runner.course]
    axes = _Axes(result.period.starts, result.period.ends, min(nets), max(nets))
    _draw_grid(pen, axes, result, language)

    inked = zip(result.race, _INKS, strict=False)
    best_first = sorted(inked, key=lambda pair: -pair[0].entry.net)
    line_ends = [axes.y(runner.entry.net) for runner, _ in best_first]
    label_ys = _spread(line_ends, gap=_FONT_SIZE + 12, lowest=_BOTTOM + _FONT_SIZE / 2)
    # The best line is drawn last, so that it lies on top.
    for (runner, ink), label_y in zip(reversed(best_first), reversed(label_ys), strict=True):
        _draw_line(pen, axes, runner, ink, label_y)
        _write_label(pen, runner.entry, ink, label_y, language)
    return _PALETTE.png(image.reduce(2))  # Pillow draws hard edges, so the graph is drawn at twice its size.


def _draw_grid(pen: ImageDraw.ImageDraw, axes: _Axes, result: Result, language: Language) -> None:
    """Draw the left edge of each column, the name of each column that has room for it, and the line of zero."""
    for starts, ends, name in _columns(result, language):
        left = axes.x(starts)
        width = axes.x(ends) - left
        pen.line([(left, _TOP), (left, _BOTTOM)], _GRID, width=3)
        small_font = font(_FONT_SIZE - 10, name)
        if small_font.getlength(name) + 14 < width:
            pen.text((left + 10, _HEIGHT - _MARGIN), name, DUST, small_font, anchor="ls")
    pen.line([(_LEFT, axes.y(0)), (_RIGHT, axes.y(0))], DUST, width=3)


def _draw_line(pen: ImageDraw.ImageDraw, axes: _Axes, runner: Runner, ink: str, label_y: float) -> None:
    """Draw a player's total, which stays level until just before each change, and lead the line to their label."""
    x: float = _LEFT
    y = axes.y(0)
    points = [(x, y)]
    for instant, net in runner.course:
        slope_starts = max(axes.x(instant) - 24, x)
        points.append((slope_starts, y))
        x = axes.x(instant)
        y = axes.y(net)
        points.append((x, y))
    points += [(_RIGHT - 30, y), (_RIGHT + 6, label_y)]
    pen.line(points, ink, width=9, joint="curve")


def _write_label(pen: ImageDraw.ImageDraw, entry: Row, ink: str, y: float, language: Language) -> None:
    """Write a player's name and total. Their rank on the board stands in for a name that cannot be drawn."""
    score = figure(language, signed(entry.net))
    room = _LABELS_WIDTH - 40 - font(_FONT_SIZE).getlength(score)
    name = shortened(drawable(entry.name), _FONT_SIZE, room) or f"#{entry.rank}"
    pen.text((_RIGHT + 24, y), name, ink, font(_FONT_SIZE, name), anchor="lm")
    pen.text((_WIDTH - _MARGIN, y), score, CHALK, font(_FONT_SIZE), anchor="rm")


def _columns(result: Result, language: Language) -> Iterator[tuple[int, int, str]]:
    """Yield the start, end and name of each column: a week's days by their names, or a month's weeks by their dates."""
    period = result.period
    span = Span.DAY if period.span is Span.WEEK else Span.WEEK
    starts = period.starts
    while starts < period.ends:
        ends = min(result.calendar.around(span, starts).ends, period.ends)
        date = result.calendar.local(starts)
        name = weekday(date.weekday(), "abbreviated") if span is Span.DAY else date.day
        yield starts, ends, language.say(name)
        starts = ends


def _spread(wanted: list[float], gap: float, lowest: float) -> list[float]:
    """Move the labels' y positions, given from the top down, until they are `gap` apart and none is below `lowest`."""
    pushed_down: list[float] = []
    for y in wanted:
        if pushed_down:
            y = max(y, pushed_down[-1] + gap)
        pushed_down.append(y)
    spread = []
    for index, y in enumerate(pushed_down):
        labels_below = len(pushed_down) - 1 - index
        spread.append(min(y, lowest - gap * labels_below))
    return spread
