"""The leaders' totals through a week or a month."""

from collections.abc import Iterator

from PIL import Image, ImageDraw

from bot.chat.pictures.ink import CHALK, DUST, SLATE, drawable, figure, font, shortened
from bot.chat.pictures.palette import Edge, Palette
from bot.engine.amounts import signed
from bot.language.phrases import Language, weekday
from bot.league.calendar import Span
from bot.store.league.results import Result

_WIDTH, _HEIGHT, _MARGIN, _TYPE, _LABELS = 1440, 860, 44, 54, 400
_INKS = ("#f6c344", "#6cb4ff", "#ff8a8a", "#6fdc9a", "#c9a2ff")
_RULE = "#3a3f47"
_PALETTE = Palette([Edge(SLATE, CHALK, 4), Edge(_RULE, DUST, 2), *(Edge(SLATE, ink, 3) for ink in _INKS)])


def draw_race(result: Result, language: Language) -> bytes:
    """Each line ends in its name, or in its rank on the board if the name cannot be drawn."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), SLATE)
    pen, period = ImageDraw.Draw(image), result.period
    nets = [0, *(net for runner in result.race for _, net in runner.course)]
    low, high = min(nets), max(nets)
    left, right, top, bottom = _MARGIN, _WIDTH - _LABELS - _MARGIN, _MARGIN + _TYPE, _HEIGHT - 2 * _MARGIN - _TYPE

    def across(instant: float) -> float:
        return left + (right - left) * min(max((instant - period.starts) / (period.ends - period.starts), 0), 1)

    def height(net: int) -> float:
        return bottom - (bottom - top) * ((net - low) / (high - low) if high > low else 0.5)

    for starts, ends, name in _columns(result, language):
        pen.line([(across(starts), top), (across(starts), bottom)], _RULE, 3)
        if (letters := font(_TYPE - 10, name)).getlength(name) + 14 < across(ends) - across(starts):
            pen.text((across(starts) + 10, _HEIGHT - _MARGIN), name, DUST, letters, anchor="ls")
    pen.line([(left, height(0)), (right, height(0))], DUST, 3)
    runners = sorted(zip(result.race, _INKS, strict=False), key=lambda pair: -pair[0].entry.net)
    labels = _spread([height(runner.entry.net) for runner, _ in runners], _TYPE + 12, bottom + _TYPE / 2)
    for ((entry, course), ink), level in reversed(list(zip(runners, labels, strict=True))):
        line, total = [(float(left), height(0))], 0
        for instant, net in course:
            line += [(max(across(instant) - 24, line[-1][0]), height(total)), (across(instant), height(net))]
            total = net
        pen.line([*line, (right - 30, height(total)), (right + 6, level)], ink, 9, joint="curve")
        score = figure(language, signed(entry.net))
        room = _LABELS - 40 - font(_TYPE).getlength(score)
        name = shortened(drawable(entry.name), _TYPE, room) or f"#{entry.rank}"
        pen.text((right + 24, level), name, ink, font(_TYPE, name), anchor="lm")
        pen.text((_WIDTH - _MARGIN, level), score, CHALK, font(_TYPE), anchor="rm")
    return _PALETTE.png(image.reduce(2))  # Pillow draws hard edges, so it is drawn twice too large.


def _columns(result: Result, language: Language) -> Iterator[tuple[int, int, str]]:
    """A week's days by their names, or a month's weeks by their dates."""
    period = result.period
    span, starts = Span.DAY if period.span is Span.WEEK else Span.WEEK, period.starts
    while starts < period.ends:
        ends, day = min(result.calendar.around(span, starts).ends, period.ends), result.calendar.local(starts)
        yield starts, ends, language.say(weekday(day.weekday(), "abbreviated") if span is Span.DAY else day.day)
        starts = ends


def _spread(wanted: list[float], gap: float, lowest: float) -> list[float]:
    """Heights from the top down, moved apart until they are a gap from each other."""
    levels: list[float] = []
    for level in wanted:
        levels.append(max(level, levels[-1] + gap) if levels else level)
    return [min(level, lowest - gap * (len(levels) - 1 - index)) for index, level in enumerate(levels)]
