"""This module draws the strategy chart as one narrow column of blocks, which a phone shows at full width."""

from PIL import Image, ImageDraw

from bot.advisor.strategy import Chart, merged_rows, up_labels
from bot.chat.pictures.ink import CHALK, DUST, SLATE, font, size_that_fits
from bot.chat.pictures.palette import Edge, Palette
from bot.chat.pictures.shapes import BLACK
from bot.language.phrases import Language
from bot.words.odds import HEADINGS, initials

_CELL_WIDTH = 56
_ROW_HEIGHT = 42
"""A row of cells has fewer pixels than the 32 kB that zlib looks back, so it is encoded as a copy of the row above."""
_LABEL_WIDTH = 116
_MARGIN = 14
_FONT_SIZE = 27
_FILLS = {"H": "#e9edf2", "S": "#f2c744", "D": "#59c98a", "P": "#79b0f7", "R": "#f28b9b"}
"""A cell's colour follows the first letter of its code: hit, stand, double, split (P) or surrender (R)."""
_PALETTE = Palette([Edge(SLATE, CHALK, 4), Edge(SLATE, DUST, 2), *(Edge(BLACK, fill, 3) for fill in _FILLS.values())])


def draw_chart(chart: Chart, language: Language) -> bytes:
    """Draw the best moves as a PNG, with a block for each kind of hand and a column for each of the dealer's cards."""
    blocks = {kind: merged_rows(chart, kind) for kind, rows in chart.items() if rows}
    rows_and_headings = sum(len(rows) + 1 for rows in blocks.values())
    width = _LABEL_WIDTH + 10 * _CELL_WIDTH + 2 * _MARGIN
    height = rows_and_headings * _ROW_HEIGHT + (len(blocks) + 1) * _MARGIN
    image = Image.new("RGB", (width, height), SLATE)
    pen = ImageDraw.Draw(image)
    top = _MARGIN
    for kind, rows in blocks.items():
        _draw_heading(pen, top, language.say(HEADINGS[kind]))
        top += _ROW_HEIGHT
        for label, codes in rows:
            _draw_row(pen, top, label, codes, language)
            top += _ROW_HEIGHT
        top += _MARGIN
    return _PALETTE.png(image, zlib_level=9)  # A chart is seldom drawn, and repays the search for repeats.


def _draw_heading(pen: ImageDraw.ImageDraw, top: int, title: str) -> None:
    """Write a block's title, and the dealer's card above each of its columns."""
    _write_label(pen, top, title, DUST)
    for column, up_card in enumerate(up_labels()):
        _write_in_cell(pen, top, column, up_card, CHALK)


def _draw_row(pen: ImageDraw.ImageDraw, top: int, label: str, codes: list[str], language: Language) -> None:
    """Write a hand's label, and draw a coloured cell with its best move against each of the dealer's cards."""
    _write_label(pen, top, label, CHALK)
    for column, code in enumerate(codes):
        left = _left_of(column)
        outline = (left + 2, top + 2, left + _CELL_WIDTH - 2, top + _ROW_HEIGHT - 2)
        pen.rounded_rectangle(outline, radius=6, fill=_FILLS[code[0]])
        _write_in_cell(pen, top, column, language.say(initials(code)), BLACK)


def _write_label(pen: ImageDraw.ImageDraw, top: int, label: str, ink: str) -> None:
    right = _MARGIN + _LABEL_WIDTH - 12
    size = size_that_fits(label, _FONT_SIZE, right - 6)
    pen.text((right, top + _ROW_HEIGHT / 2), label, ink, font(size, label), anchor="rm")


def _write_in_cell(pen: ImageDraw.ImageDraw, top: int, column: int, words: str, ink: str) -> None:
    centre = (_left_of(column) + _CELL_WIDTH / 2, top + _ROW_HEIGHT / 2)
    pen.text(centre, words, ink, font(_FONT_SIZE), anchor="mm")


def _left_of(column: int) -> int:
    return _MARGIN + _LABEL_WIDTH + column * _CELL_WIDTH
