"""This module draws playing cards.

A card's index, the rank and small suit down its left side, can still be read when the next card overlaps the rest.
"""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.chat.pictures.felt.cloth import FINE, Cloth, sprite
from bot.chat.pictures.felt.colours import BLUE, BRASS, LIT_FELT, PALE_BLUE, PALE_GREEN, SHADOW, WHITE
from bot.chat.pictures.ink import font
from bot.chat.pictures.shapes import CROWN, SUIT_INKS, SUITS, draw_shape
from bot.engine.cards import FACE_DOWN, Card, Cards, rank_label

ASPECT = 5 / 7
"""A card's width is this share of its height."""
INDEX = 0.4
"""A card's index takes this share of its width."""
_SHADOW_WIDTH = 2
"""A card has a shadow of this many pixels on its left, which parts it from the card underneath."""
_CORNER = 0.07
"""The radius of a card's corners is this share of its height."""


def lay_cards(cloth: Cloth, cards: Cards, middles: Sequence[float], y: float, height: int, *, dim: bool) -> None:
    """Lay a hand from left to right. Only its top card has a large suit, as the others would show a sliver of it."""
    for number, (card, x) in enumerate(zip(cards, middles, strict=True), 1):
        cloth.lay(_card(card, height), x, y)
        if number == len(cards) and card != FACE_DOWN:
            rank = card[0]
            suit = card[1]
            cloth.lay(_large_suit(suit, height, crowned=rank in "JQK"), x, y)
        if dim:
            cloth.lay(_shade(height), x, y)


@lru_cache(maxsize=16)
def card_outline(height: int) -> Image.Image:
    """Return the mark on the cloth that shows where cards will go."""
    image = _blank(height)
    pen = ImageDraw.Draw(image)
    _draw_paper(pen, height, PALE_GREEN)
    _draw_paper(pen, height, LIT_FELT, inset=2)
    return sprite(image)


@lru_cache(maxsize=160)
def _card(card: Card, height: int) -> Image.Image:
    """Return the sprite of a card's back, or of a face that has only its index."""
    image = _blank(height)
    pen = ImageDraw.Draw(image)
    _draw_paper(pen, height, SHADOW, shift=-_SHADOW_WIDTH)
    _draw_paper(pen, height, WHITE)
    if card == FACE_DOWN:
        _draw_back(image, height)
    else:
        _draw_index(image, card, height)
    return sprite(image)


@lru_cache(maxsize=48)
def _large_suit(suit: str, height: int, *, crowned: bool) -> Image.Image:
    """Return the large suit that is laid over a face, with a crown above it for a jack, queen or king."""
    image = _blank(height)
    pen = ImageDraw.Draw(image)
    draw_shape(pen, SUITS[suit], _place(height, 0.48, 0.66), _length(height, 0.177), SUIT_INKS[suit])
    if crowned:
        draw_shape(pen, CROWN, _place(height, 0.48, 0.36), _length(height, 0.13), BRASS)
    return sprite(image)


@lru_cache(maxsize=16)
def _shade(height: int) -> Image.Image:
    """Return the tint that is laid over a card that has lost or must wait."""
    image = _blank(height)
    _draw_paper(ImageDraw.Draw(image), height, SHADOW)
    return sprite(image)


def _width(height: int) -> int:
    return round(height * ASPECT)


def _blank(height: int) -> Image.Image:
    """Return a clear sheet with room for a card in its middle, so that all the layers of a card line up."""
    return Image.new("RGBA", ((_width(height) + 2 * _SHADOW_WIDTH) * FINE, height * FINE))


def _length(height: int, share: float) -> int:
    """Return how long a share of a card's height is on its sheet."""
    return round(height * share * FINE)


def _place(height: int, across: float, down: float) -> tuple[int, int]:
    """Return the point of a sheet that is these shares of the card's height from its top left corner."""
    return _SHADOW_WIDTH * FINE + _length(height, across), _length(height, down)


def _draw_paper(pen: ImageDraw.ImageDraw, height: int, ink: str, *, inset: int = 0, shift: int = 0) -> None:
    """Fill a card's shape, made `inset` pixels smaller all round and moved `shift` pixels to the right.

    The sides lie between whole pixels, which keeps them sharp and cheap to encode.
    """
    left = _SHADOW_WIDTH + shift + inset
    right = _SHADOW_WIDTH + shift + _width(height) - inset
    outline = (left * FINE, inset * FINE, right * FINE - 1, (height - inset) * FINE - 1)
    radius = max(_length(height, _CORNER) - inset * FINE, _length(height, _CORNER / 2))
    pen.rounded_rectangle(outline, radius, ink)


def _draw_back(image: Image.Image, height: int) -> None:
    """Draw a lattice of diamonds. They are whole pixels apart, so that each is encoded as a copy of the last."""
    pen = ImageDraw.Draw(image)
    _draw_paper(pen, height, BLUE, inset=round(height * 0.045))
    across = round(height * 0.06) * FINE
    down = round(height * 0.093) * FINE
    for row in range(-4, 5):
        for column in range(-4 + row % 2, 5, 2):
            centre = image.width // 2 + column * across, image.height // 2 + row * down
            draw_shape(pen, SUITS["d"], centre, _length(height, 0.043), PALE_BLUE)


def _draw_index(image: Image.Image, card: Card, height: int) -> None:
    ink = SUIT_INKS[card[1]]
    rank = _rank_mask(rank_label(card), size=_length(height, 0.355), widest=_length(height, 0.26))
    middle, top = _place(height, 0.15, 0.045)
    image.paste(ink, (middle - rank.width // 2, top), rank)
    draw_shape(ImageDraw.Draw(image), SUITS[card[1]], _place(height, 0.15, 0.5), _length(height, 0.103), ink)


def _rank_mask(label: str, size: int, widest: int) -> Image.Image:
    """Return a mask of the rank's letters, squeezed if they are too wide, as a ten's are."""
    mask = Image.new("L", (round(font(size).getlength(label)), size))
    ImageDraw.Draw(mask).text((0, round(size * 0.775)), label, 255, font(size), anchor="ls")
    return mask.resize((min(mask.width, widest), mask.height))
