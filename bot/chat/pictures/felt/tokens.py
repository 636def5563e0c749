"""What lies beside the cards: figures, names, counters, and the light on a good hand."""

import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.chat.pictures.felt.cloth import GOLD, sprite
from bot.chat.pictures.ink import fitting, font
from bot.chat.pictures.shapes import Shape, draw_shape

_FINE = 3
"""Pillow draws hard edges, so each is drawn this many times too large."""


class Inks(NamedTuple):
    ground: str
    letters: str


BARE, FAINT = Inks("#ffffff00", "#ffffff"), Inks("#bfe3cf00", "#bfe3cf")
DARK, LIGHT = Inks("#0a2a1c", "#ffffff"), Inks("#eef1ee", "#14161a")
GOLDEN, WON, LOST = Inks(GOLD, "#2a1c00"), Inks("#7cf0a8", "#06301a"), Inks("#c22b35", "#ffffff")
RED, BLUE = "#d0242f", "#2f6fdb"


@lru_cache(maxsize=192)
def pill(words: str, size: int, inks: Inks, widest: float = math.inf) -> Image.Image:
    """The letters shrink to fit."""
    large = fitting(words, size, widest - size * 0.9) * _FINE
    high = round(large * 1.44)
    image = Image.new("RGBA", (max(round(font(large, words).getlength(words) + large * 0.9), high), high))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, image.width - 1, high - 1), high // 2, inks.ground)
    pen.text((image.width / 2, high / 2 + large * 0.36), words, inks.letters, font(large, words), anchor="ms")
    return sprite(image, _FINE)


@lru_cache(maxsize=128)
def counter(amount: str, size: int, colour: str = RED) -> Image.Image:
    """A round one, or a plaque for an amount that would not fit on that."""
    if len(amount) > 3:
        return pill(amount, round(size * 0.7), Inks(colour, "#ffffff"))
    across = round(size * 1.9) * _FINE
    image = Image.new("RGBA", (across, across))
    pen, rim = ImageDraw.Draw(image), (0, 0, across - 1, across - 1)
    pen.ellipse(rim, colour, "#00000055", _FINE)
    for turn in range(-11, 349, 60):
        pen.arc(rim, turn, turn + 22, "#ffffff", across // 8)
    large = round(size * _FINE * (1, 1, 0.9, 0.68)[len(amount)])
    pen.text((across / 2, across / 2 + large * 0.36), amount, "#ffffff", font(large), anchor="ms")
    return sprite(image, _FINE)


@lru_cache(maxsize=8)
def emblem(shape: Shape, size: int, ink: str = GOLD) -> Image.Image:
    image = Image.new("RGBA", (size * _FINE, size * _FINE))
    draw_shape(ImageDraw.Draw(image), shape, (image.width / 2, image.height / 2), image.width / 2, ink)
    return sprite(image, _FINE)


@lru_cache(maxsize=16)
def frame(width: int, height: int) -> Image.Image:
    """Around whoever is to play."""
    image = Image.new("RGBA", (width * 2, height * 2))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, width * 2 - 1, height * 2 - 1), 36, "#ffffff1c", GOLD, 7)
    return sprite(image, 2)


@lru_cache(maxsize=8)
def sunburst(across: int) -> Image.Image:
    rays = Image.new("L", (across * 2, across * 2), 70)
    for turn in range(-6, 354, 24):
        ImageDraw.Draw(rays).pieslice((0, 0, across * 2, across * 2), turn, turn + 12, 255)
    glow = ImageOps.invert(Image.radial_gradient("L")).point(lambda level: (level - 75) * 2).resize((across, across))
    image = Image.new("RGBA", (across, across), GOLD)
    image.putalpha(ImageChops.multiply(rays.reduce(2), glow))
    return sprite(image)


def slab(width: int, height: int, ink: str) -> Image.Image:
    """A step of a podium, or the ground behind a name."""
    image = Image.new("RGBA", (width * 2, height * 2))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, width * 2 - 1, height * 2 - 1), 30, ink)
    return sprite(image, 2)
