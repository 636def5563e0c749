"""A player's counters over time."""

from PIL import Image, ImageDraw

from bot.chat.pictures.ink import CHALK, DUST, SLATE, figure, font
from bot.chat.pictures.palette import Edge, Palette
from bot.engine.amounts import NOTHING, signed
from bot.language.phrases import Language, day
from bot.league.calendar import Calendar
from bot.store.people.stats import Point

_WIDTH, _HEIGHT, _MARGIN, _TYPE = 1440, 640, 50, 56
_UP = ("#4ade80", "#24452f")
_DOWN = ("#f87171", "#4d2b2d")
_PALETTE = Palette([Edge(SLATE, CHALK, 4), Edge(SLATE, DUST, 2), Edge(*_UP, 3), Edge(*_DOWN, 3)])


def draw_curve(curve: list[Point], calendar: Calendar, language: Language) -> bytes:
    """One step to the right for each round, with the dates of the first and the last."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), SLATE)
    pen = ImageDraw.Draw(image)
    first_day, last_day = (language.say(day(calendar.local(point.at))) for point in (curve[0], curve[-1]))
    nets = [NOTHING, *(point.net for point in curve)]
    low, high = min(nets), max(nets)
    labels = {net: figure(language, signed(net)) for net in (low, high, NOTHING)}
    left = _MARGIN + 25 + max(pen.textlength(label, font(_TYPE)) for label in labels.values())
    right, top, bottom = _WIDTH - _MARGIN, _MARGIN + 15, _HEIGHT - 2 * _MARGIN - _TYPE

    def height(net: int) -> float:
        return bottom - (bottom - top) * ((net - low) / (high - low) if high > low else 0.5)

    line = [(left, height(0)), *((left + (right - left) * p.rounds / curve[-1].rounds, height(p.net)) for p in curve)]
    stroke, wash = _UP if nets[-1] >= 0 else _DOWN
    pen.polygon([*line, (right, height(0))], fill=wash)
    pen.line([(left, height(0)), (right, height(0))], fill=DUST, width=3)
    pen.line(line, fill=stroke, width=9, joint="curve")
    pen.circle(line[-1], 15, fill=stroke)
    for net, label in labels.items():
        if not net or abs(height(net) - height(0)) > _TYPE:
            pen.text((left - 25, height(net)), label, CHALK, font(_TYPE), anchor="rm")
    pen.text((left, _HEIGHT - _MARGIN), first_day, DUST, font(_TYPE, first_day), anchor="ls")
    if last_day != first_day:
        pen.text((right, _HEIGHT - _MARGIN), last_day, DUST, font(_TYPE, last_day), anchor="rs")
    return _PALETTE.png(image.reduce(2))  # Pillow draws hard edges, so it is drawn twice too large.
