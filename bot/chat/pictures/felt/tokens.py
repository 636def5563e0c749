"""This module draws what lies beside the cards: figures, names, counters, and the light on a good hand."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.chat.pictures.felt.cloth import FINE, sprite
from bot.chat.pictures.felt.colours import DEEP_GREEN, GOLD, LIT_FELT, MINT, PALE_GREEN, SILVER, WHITE
from bot.chat.pictures.ink import font, size_that_fits
from bot.chat.pictures.shapes import BLACK, RED, Shape, draw_shape

_CLEAR = "#00000000"
_RAYS = 16
_FONT_SCALE_BY_LENGTH = (1, 1, 0.9, 0.68)
"""The amount on a counter is scaled by this much when it has 0, 1, 2 or 3 characters."""


class Inks(NamedTuple):
    """Inks are the colours of a pill, which is a few words on a rounded ground."""

    ground: str
    letters: str
    rim: str | None = None


BARE = Inks(_CLEAR, WHITE)
FAINT = Inks(_CLEAR, PALE_GREEN)
ENGRAVED = Inks(_CLEAR, BLACK)
DARK = Inks(DEEP_GREEN, WHITE)
LIGHT = Inks(SILVER, BLACK)
GOLDEN = Inks(GOLD, BLACK)
FEAT = Inks(GOLD, BLACK, rim=DEEP_GREEN)
"""A feat's pill has a rim, which parts it from the golden rays behind it."""
WON = Inks(MINT, DEEP_GREEN)
LOST = Inks(RED, WHITE)


@lru_cache(maxsize=192)
def pill(words: str, size: int, inks: Inks, widest: float = math.inf) -> Image.Image:
    """Return words on a rounded ground. The font shrinks from `size` until the whole is no wider than `widest`."""
    size = size_that_fits(words, size, widest - size * 0.9)
    fine_font = font(size * FINE, words)
    height = round(size * 1.44) * FINE
    width = round(fine_font.getlength(words) / FINE + size * 0.9) * FINE
    image = Image.new("RGBA", (max(width, height), height))
    baseline = round(size * 1.08) * FINE
    pen = ImageDraw.Draw(image)
    bounds = (0, 0, image.width - 1, height - 1)
    pen.rounded_rectangle(bounds, radius=height // 2, fill=inks.ground, outline=inks.rim, width=2 * FINE)
    pen.text((image.width / 2, baseline), words, inks.letters, fine_font, anchor="ms")
    return sprite(image)


@lru_cache(maxsize=128)
def counter(amount: str, size: int, colour: str = RED) -> Image.Image:
    """Return a round counter that shows an amount, or a pill if the amount is too long for a counter."""
    if len(amount) > 3:
        return pill(amount, round(size * 0.7), Inks(colour, WHITE))
    diameter = round(size * 1.9) * FINE
    image = Image.new("RGBA", (diameter, diameter))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, diameter - 1, diameter - 1), colour)
    inset = diameter // 22  # Marks that reached the edge would look like notches against a white card.
    rim = (inset, inset, diameter - 1 - inset, diameter - 1 - inset)
    for degrees in range(-11, 349, 60):
        pen.arc(rim, degrees, degrees + 22, WHITE, width=diameter // 9)
    font_size = round(size * FINE * _FONT_SCALE_BY_LENGTH[len(amount)])
    baseline = diameter / 2 + font_size * 0.36
    pen.text((diameter / 2, baseline), amount, WHITE, font(font_size), anchor="ms")
    return sprite(image)


@lru_cache(maxsize=8)
def emblem(shape: Shape, size: int) -> Image.Image:
    """Return a shape in gold, `size` pixels across."""
    image = Image.new("RGBA", (size * FINE, size * FINE))
    draw_shape(ImageDraw.Draw(image), shape, (image.width / 2, image.height / 2), image.width / 2, GOLD)
    return sprite(image)


@lru_cache(maxsize=16)
def highlight(width: int, height: int) -> Image.Image:
    """Return the lit patch that lies under whoever is to play."""
    image = Image.new("RGBA", (width * FINE, height * FINE))
    outline = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(image).rounded_rectangle(outline, 18 * FINE, LIT_FELT, GOLD, 3 * FINE)
    return sprite(image)


@lru_cache(maxsize=8)
def sunburst(diameter: int) -> Image.Image:
    """Return a disc of light in a ring of golden rays, which are long and short by turns."""
    image = Image.new("RGBA", (diameter * FINE, diameter * FINE))
    pen = ImageDraw.Draw(image)
    radius = image.width / 2

    def point(ray: float, reach: float) -> tuple[float, float]:
        """Return the point that lies this share of the radius from the centre, in the direction of a ray."""
        angle = ray * math.tau / _RAYS
        return radius * (1 + reach * math.sin(angle)), radius * (1 - reach * math.cos(angle))

    pen.circle((radius, radius), radius * 0.64, LIT_FELT)
    for ray in range(_RAYS):
        tip = point(ray, 0.86 if ray % 2 else 1)
        pen.polygon([point(ray - 0.18, 0.69), tip, point(ray + 0.18, 0.69)], GOLD)
    return sprite(image)


@lru_cache(maxsize=32)
def slab(width: int, height: int, ink: str) -> Image.Image:
    """Return a plain rounded rectangle, for a step of a podium or the ground behind a name."""
    image = Image.new("RGBA", (width * FINE, height * FINE))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, image.width - 1, image.height - 1), 15 * FINE, ink)
    return sprite(image)
