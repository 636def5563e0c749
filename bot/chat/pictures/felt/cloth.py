"""The cloth that everything lies on."""

import random
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageOps

from bot.chat.pictures.ink import webp

WIDTH = 640
GOLD = "#f4c44e"
_SHRINK = 2
_CONFETTI = (GOLD, GOLD, "#fff3cf", "#ff8a8a", "#8fd0ff")


class Cloth:
    def __init__(self, height: int, *, line_at: int | None, festive: bool) -> None:
        self._image = _baize(height, line_at, festive).copy()

    def lay(self, image: Image.Image, x: float, y: float) -> None:
        """By its middle."""
        self._image.paste(image, (round(x - image.width / 2), round(y - image.height / 2)), image)

    def lay_in_a_row(self, sprites: Sequence[Image.Image], x: float, y: float) -> None:
        left = x - sum(image.width for image in sprites) / 2
        for image in sprites:
            self.lay(image, left + image.width / 2, y)
            left += image.width - 3

    def webp(self) -> bytes:
        return webp(self._image, quality=55)


def sprite(image: Image.Image, shrink: int = 1) -> Image.Image:
    """Made ready to be laid: with its colours multiplied by their opacity, it is pasted in a third of the time."""
    return image.convert("RGBa").reduce(shrink)


@cache
def _baize(height: int, line_at: int | None, festive: bool) -> Image.Image:
    wide, high = WIDTH * _SHRINK, height * _SHRINK
    image = ImageOps.colorize(Image.radial_gradient("L"), "#218552", "#093824").resize((wide, high))
    pen = ImageDraw.Draw(image, "RGBA")
    if line_at:
        low = line_at * _SHRINK
        pen.ellipse((-wide * 0.35, low - wide * 0.62, wide * 1.35, low), "#00000022", f"{GOLD}aa", 2 * _SHRINK)
    scatter = random.Random(21)
    for _ in range(45 * festive):
        x, y, size = scatter.uniform(0, wide), scatter.triangular(0, high * 0.62, 0), scatter.uniform(7, 14)
        pen.regular_polygon((x, y, size), scatter.choice((3, 4)), scatter.randrange(360), scatter.choice(_CONFETTI))
    return image.reduce(_SHRINK)
