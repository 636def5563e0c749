"""The emojis of the 52 faces and the back. They are read at 22 pixels, so each is one large rank and one large suit.

A suit is told by its outline alone; its colour only helps.
"""

from io import BytesIO

from PIL import Image, ImageDraw

from bot.chat.pictures.ink import font
from bot.chat.pictures.shapes import DISC, SUIT_INKS, SUITS, draw_shape
from bot.engine.cards import FACE_DOWN, Card, rank_label

_SIZE, _SHRINK = 512, 4
_OUTLINE = (22, 2, _SIZE - 23, _SIZE - 3)
_PAPER, _EDGE, _BACK = "#ffffff", "#7c828c", "#2f55b8"


def draw_card(card: Card) -> bytes:
    image = Image.new("RGBA", (_SIZE, _SIZE), (124, 130, 140, 0))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(_OUTLINE, 64, _PAPER, _EDGE, 12)
    if card == FACE_DOWN:
        pen.rounded_rectangle((62, 42, _SIZE - 63, _SIZE - 43), 36, _BACK)
        for radius, ink in ((150, _PAPER), (112, _BACK), (50, _PAPER)):
            draw_shape(pen, DISC, (_SIZE / 2, _SIZE / 2), radius, ink)
    else:
        ink, rank = SUIT_INKS[card[1]], rank_label(card)
        for index, letter in enumerate(rank):  # Set by hand, so that the 1 and the 0 of a ten stand close.
            left = 62 if len(rank) == 1 else 30 + 146 * index
            pen.text((left, 252), letter, ink, font(290), anchor="ls")
        draw_shape(pen, SUITS[card[1]], (348, 380), 108, ink)
    image.reduce(_SHRINK).save(encoded := BytesIO(), "PNG")
    return encoded.getvalue()
