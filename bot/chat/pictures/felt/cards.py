"""Playing cards, with an index that can be read when the next card overlaps it."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from bot.chat.pictures.felt.cloth import sprite
from bot.chat.pictures.ink import font
from bot.chat.pictures.shapes import CROWN, SUIT_INKS, SUITS, draw_shape
from bot.engine.cards import FACE_DOWN, Card, rank_label

ASPECT = 5 / 7
INDEX = 0.4
"""The share of a card's width that its index takes."""
_WIDE, _HIGH, _MARGIN = 250, 350, 14
_FACE = (_MARGIN, _MARGIN, _MARGIN + _WIDE, _MARGIN + _HIGH)
_PAPER, _BACK, _PATTERN, _GILT = "#fffdf8", "#27479e", "#5f82dc", "#d9a521"


@lru_cache(maxsize=160)
def card_sprite(card: Card, height: int) -> Image.Image:
    image = _shadow().copy()
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(_FACE, 24, _PAPER)
    if card == FACE_DOWN:
        _draw_back(pen)
    else:
        _draw_face(image, card)
    return sprite(image).resize((round(image.width * height / _HIGH), round(image.height * height / _HIGH)))


@lru_cache(maxsize=16)
def card_shade(height: int) -> Image.Image:
    """Laid over a card that has lost or must wait."""
    image = Image.new("RGBA", (_WIDE, _HIGH))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, _WIDE - 1, _HIGH - 1), 24, "#0a1e1458")
    return sprite(image).resize((round(height * ASPECT), height))


@lru_cache(maxsize=16)
def card_outline(height: int) -> Image.Image:
    """Where cards will go."""
    image = Image.new("RGBA", (_WIDE, _HIGH))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, _WIDE - 1, _HIGH - 1), 24, "#ffffff14", "#ffffff66", 6)
    return sprite(image).resize((round(height * ASPECT), height))


@lru_cache(maxsize=1)
def _shadow() -> Image.Image:
    image = Image.new("RGBA", (_WIDE + 2 * _MARGIN, _HIGH + 2 * _MARGIN))
    ImageDraw.Draw(image).rounded_rectangle((_FACE[0] - 3, _FACE[1] + 2, _FACE[2], _FACE[3] + 3), 24, "#000000bb")
    return image.filter(ImageFilter.GaussianBlur(5))


def _draw_back(pen: ImageDraw.ImageDraw) -> None:
    pen.rounded_rectangle((30, 30, _WIDE - 2, _HIGH - 2), 14, _BACK)
    for row in range(9):
        for column in range(row % 2, 9, 2):
            draw_shape(pen, SUITS["d"], (57 + column * 20.5, 59 + row * 32.5), 15, _PATTERN)


def _draw_face(image: Image.Image, card: Card) -> None:
    pen, ink, suit = ImageDraw.Draw(image), SUIT_INKS[card[1]], SUITS[card[1]]
    rank = Image.new("L", (round(font(124).getlength(rank_label(card))), 124))
    ImageDraw.Draw(rank).text((0, 96), rank_label(card), 255, font(124), anchor="ls")
    rank = rank.resize((min(rank.width, 90), rank.height))  # A ten is squeezed.
    image.paste(ink, (67 - rank.width // 2, 30), rank)
    draw_shape(pen, suit, (66, 188), 36, ink)
    draw_shape(pen, suit, (182, 244), 62, ink)
    if card[0] in "JQK":
        draw_shape(pen, CROWN, (186, 140), 46, _GILT)
