"""The strategy chart: one narrow column of blocks, which a phone shows at full width."""

from PIL import Image, ImageDraw

from bot.advisor.strategy import Chart, merged_rows, up_labels
from bot.chat.pictures.ink import CHALK, DUST, SLATE, fitting, font
from bot.chat.pictures.palette import Edge, Palette
from bot.chat.pictures.shapes import BLACK
from bot.language.phrases import Language
from bot.words.odds import HEADINGS, initials

_CELL = 56
_ROW = 42
"""A row of cells has fewer pixels than the 32 kB that zlib looks back, so it is encoded as a copy of the one above."""
_LABEL = 116
_MARGIN = 14
_TYPE = 27
_FILLS = {"H": "#e9edf2", "S": "#f2c744", "D": "#59c98a", "P": "#79b0f7", "R": "#f28b9b"}
_PALETTE = Palette([Edge(SLATE, CHALK, 4), Edge(SLATE, DUST, 2), *(Edge(BLACK, fill, 3) for fill in _FILLS.values())])


def draw_chart(chart: Chart, language: Language) -> bytes:
    blocks = {kind: merged_rows(chart, kind) for kind, rows in chart.items() if rows}
    lines = sum(len(rows) + 1 for rows in blocks.values())
    size = (_LABEL + 10 * _CELL + 2 * _MARGIN, lines * _ROW + (len(blocks) + 1) * _MARGIN)
    image = Image.new("RGB", size, SLATE)
    pen, top = ImageDraw.Draw(image), _MARGIN

    def line(label: str, cells: list[str], *, heading: bool) -> None:
        middle = top + _ROW / 2
        size = fitting(label, _TYPE, _MARGIN + _LABEL - 18)
        pen.text((_MARGIN + _LABEL - 12, middle), label, DUST if heading else CHALK, font(size, label), anchor="rm")
        for column, code in enumerate(cells):
            left = _MARGIN + _LABEL + column * _CELL
            if not heading:
                pen.rounded_rectangle((left + 2, top + 2, left + _CELL - 2, top + _ROW - 2), 6, _FILLS[code[0]])
            ink = CHALK if heading else BLACK
            pen.text(
                (left + _CELL / 2, middle),
                code if heading else language.say(initials(code)),
                ink,
                font(_TYPE),
                anchor="mm",
            )

    for kind, rows in blocks.items():
        line(language.say(HEADINGS[kind]), up_labels(), heading=True)
        for label, codes in rows:
            top += _ROW
            line(label, codes, heading=False)
        top += _ROW + _MARGIN
    return _PALETTE.png(image, zlib_level=9)  # It is seldom drawn, and repays the search for repeats.
