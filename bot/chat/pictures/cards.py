"""This module draws the emojis of the 52 faces and the back.

An emoji is read at 22 pixels, so a face is one large rank and one large suit. A suit can be told by its outline
alone, and its colour only helps.
"""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.chat.pictures.ink import font
from bot.chat.pictures.shapes import DISC, SUIT_INKS, SUITS, draw_shape
from bot.engine.cards import FACE_DOWN, Card, rank_label

_SIZE = 512
_SHRINK = 4
"""Pillow draws hard edges, so a card is drawn this many times too large and then reduced."""
_OUTLINE = (22, 2, _SIZE - 23, _SIZE - 3)
_PAPER = "#ffffff"
_EDGE = "#7c828c"
_BACK = "#2f55b8"


def draw_card(card: Card) -> bytes:
    """Draw a card, or the back for `FACE_DOWN`, as a square PNG with a clear background."""
    image = Image.new("RGBA", (_SIZE, _SIZE), (124, 130, 140, 0))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(_OUTLINE, radius=64, fill=_PAPER, outline=_EDGE, width=12)
    if card == FACE_DOWN:
        _draw_back(pen)
    else:
        _draw_face(pen, card)
    encoded = BytesIO()
    image.reduce(_SHRINK).save(encoded, "PNG")
    return encoded.getvalue()


def _draw_back(pen: ImageDraw.ImageDraw) -> None:
    pen.rounded_rectangle((62, 42, _SIZE - 63, _SIZE - 43), radius=36, fill=_BACK)
    for radius, ink in ((150, _PAPER), (112, _BACK), (50, _PAPER)):
        draw_shape(pen, DISC, (_SIZE / 2, _SIZE / 2), radius, ink)


def _draw_face(pen: ImageDraw.ImageDraw, card: Card) -> None:
    suit = card[1]
    ink = SUIT_INKS[suit]
    rank = rank_label(card)
    for index, letter in enumerate(rank):  # Each letter is placed by hand, so that the 1 and 0 of a ten stand close.
        left = 62 if len(rank) == 1 else 30 + 146 * index
        pen.text((left, 252), letter, ink, font(290), anchor="ls")
    draw_shape(pen, SUITS[suit], (348, 380), 108, ink)
