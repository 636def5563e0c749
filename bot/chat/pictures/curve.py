"""This module draws a graph of a player's counters over time."""

from PIL import Image, ImageDraw

from bot.chat.pictures.ink import CHALK, DUST, SLATE, figure, font
from bot.chat.pictures.palette import Edge, Palette
from bot.engine.amounts import NOTHING, signed
from bot.language.phrases import Language, day
from bot.league.calendar import Calendar
from bot.store.people.stats import Point

_WIDTH = 1440
_HEIGHT = 640
_MARGIN = 50
_FONT_SIZE = 56
_LABEL_GAP = 25
_AHEAD = ("#4ade80", "#24452f")
"""These colour the line, and the area between it and zero, for a player who has not lost overall."""
_BEHIND = ("#f87171", "#4d2b2d")
_PALETTE = Palette([Edge(SLATE, CHALK, 4), Edge(SLATE, DUST, 2), Edge(*_AHEAD, 3), Edge(*_BEHIND, 3)])


def draw_curve(curve: list[Point], calendar: Calendar, language: Language) -> bytes:
    """Draw a player's running total as a PNG, one step to the right for each round.

    The lowest total, the highest and zero are marked at the side, and the first and last dates below.
    """
    image = Image.new("RGB", (_WIDTH, _HEIGHT), SLATE)
    pen = ImageDraw.Draw(image)
    nets = [NOTHING, *(point.net for point in curve)]
    low = min(nets)
    high = max(nets)
    labels = {net: figure(language, signed(net)) for net in (low, high, NOTHING)}
    widest_label = max(pen.textlength(label, font(_FONT_SIZE)) for label in labels.values())
    left = _MARGIN + _LABEL_GAP + widest_label
    right = _WIDTH - _MARGIN
    top = _MARGIN + 15
    bottom = _HEIGHT - 2 * _MARGIN - _FONT_SIZE

    def x_of(rounds: int) -> float:
        return left + (right - left) * rounds / curve[-1].rounds

    def y_of(net: int) -> float:
        share = (net - low) / (high - low) if high > low else 0.5
        return bottom - (bottom - top) * share

    zero = y_of(0)
    line = [(left, zero)]
    line += [(x_of(point.rounds), y_of(point.net)) for point in curve]
    line_ink, area_ink = _AHEAD if nets[-1] >= 0 else _BEHIND
    pen.polygon([*line, (right, zero)], fill=area_ink)
    pen.line([(left, zero), (right, zero)], fill=DUST, width=3)
    pen.line(line, fill=line_ink, width=9, joint="curve")
    pen.circle(line[-1], 15, fill=line_ink)

    for net, label in labels.items():
        is_clear_of_zero = abs(y_of(net) - zero) > _FONT_SIZE
        if net == 0 or is_clear_of_zero:
            pen.text((left - _LABEL_GAP, y_of(net)), label, CHALK, font(_FONT_SIZE), anchor="rm")

    first_day = language.say(day(calendar.local(curve[0].at)))
    last_day = language.say(day(calendar.local(curve[-1].at)))
    pen.text((left, _HEIGHT - _MARGIN), first_day, DUST, font(_FONT_SIZE, first_day), anchor="ls")
    if last_day != first_day:
        pen.text((right, _HEIGHT - _MARGIN), last_day, DUST, font(_FONT_SIZE, last_day), anchor="rs")
    return _PALETTE.png(image.reduce(2))  # Pillow draws hard edges, so the graph is drawn at twice its size.
