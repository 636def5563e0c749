"""What lies beside the cards: figures, names, counters, and the light on a good hand."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.chat.pictures.felt.cloth import FINE, sprite
from bot.chat.pictures.felt.colours import DEEP_GREEN, GOLD, LIT_FELT, MINT, PALE_GREEN, SILVER, WHITE
from bot.chat.pictures.ink import fitting, font
from bot.chat.pictures.shapes import BLACK, RED, Shape, draw_shape

_CLEAR = "#00000000"
_RAYS = 16


class Inks(NamedTuple):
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
"""Its rim parts it from the golden rays behind it."""
WON = Inks(MINT, DEEP_GREEN)
LOST = Inks(RED, WHITE)


@lru_cache(maxsize=192)
def pill(words: str, size: int, inks: Inks, widest: float = math.inf) -> Image.Image:
    """Return words on a rounded ground. The letters shrink until it is no wider than `widest`."""
    size = fitting(words, size, widest - size * 0.9)
    letters = font(size * FINE, words)
    high = round(size * 1.44) * FINE
    wide = round(letters.getlength(words) / FINE + size * 0.9) * FINE
    image = Image.new("RGBA", (max(wide, high), high))
    baseline = round(size * 1.08) * FINE
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, image.width - 1, high - 1), high // 2, inks.ground, inks.rim, 2 * FINE)
    pen.text((image.width / 2, baseline), words, inks.letters, letters, anchor="ms")
    return sprite(image)


@lru_cache(maxsize=128)
def counter(amount: str, size: int, colour: str = RED) -> Image.Image:
    """Return a round counter, or a plaque if the amount would not fit on one."""
    if len(amount) > 3:
        return pill(amount, round(size * 0.7), Inks(colour, WHITE))
    across = round(size * 1.9) * FINE
    image = Image.new("RGBA", (across, across))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, across - 1, across - 1), colour)
    inset = across // 22  # Marks that reached the edge would look like notches against a white card.
    rim = (inset, inset, across - 1 - inset, across - 1 - inset)
    for turn in range(-11, 349, 60):
        pen.arc(rim, turn, turn + 22, WHITE, across // 9)
    large = round(size * FINE * (1, 1, 0.9, 0.68)[len(amount)])
    pen.text((across / 2, across / 2 + large * 0.36), amount, WHITE, font(large), anchor="ms")
    return sprite(image)


@lru_cache(maxsize=8)
def emblem(shape: Shape, size: int) -> Image.Image:
    image = Image.new("RGBA", (size * FINE, size * FINE))
    draw_shape(ImageDraw.Draw(image), shape, (image.width / 2, image.height / 2), image.width / 2, GOLD)
    return sprite(image)


@lru_cache(maxsize=16)
def frame(width: int, height: int) -> Image.Image:
    """Return the lit patch that lies under whoever is to play."""
    image = Image.new("RGBA", (width * FINE, height * FINE))
    outline = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(image).rounded_rectangle(outline, 18 * FINE, LIT_FELT, GOLD, 3 * FINE)
    return sprite(image)


@lru_cache(maxsize=8)
def sunburst(across: int) -> Image.Image:
    """Return a disc of light in a ring of golden rays, which are long and short by turns."""
    image = Image.new("RGBA", (across * FINE, across * FINE))
    pen = ImageDraw.Draw(image)
    radius = image.width / 2

    def point(ray: float, reach: float) -> tuple[float, float]:
        turn = ray * math.tau / _RAYS
        return radius * (1 + reach * math.sin(turn)), radius * (1 - reach * math.cos(turn))

    pen.circle((radius, radius), radius * 0.64, LIT_FELT)
    for ray in range(_RAYS):
        tip = point(ray, 0.86 if ray % 2 else 1)
        pen.polygon([point(ray - 0.18, 0.69), tip, point(ray + 0.18, 0.69)], GOLD)
    return sprite(image)


@lru_cache(maxsize=32)
def slab(width: int, height: int, ink: str) -> Image.Image:
    """Return a step of a podium, or the ground behind a name."""
    image = Image.new("RGBA", (width * FINE, height * FINE))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, image.width - 1, image.height - 1), 15 * FINE, ink)
    return sprite(image)
