"""This module draws the green cloth, on which every other part of a table's picture is laid."""

import random
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from bot.chat.pictures.felt.colours import FELT, GOLD, LIT_FELT, MINT, PALE_BLUE, PALETTE, SHADOW, WHITE
from bot.chat.pictures.shapes import Point

WIDTH = 640
FINE = 3
"""Pillow draws hard edges, so everything is drawn this many times too large and then reduced."""
_CONFETTI = (GOLD, GOLD, WHITE, MINT, PALE_BLUE)
_PIECES_OF_CONFETTI = 36


class Cloth:
    """A cloth is a picture in the making: a background on which sprites, or small finished images, are pasted."""

    def __init__(
        self, height: int, *, festive: bool, line_at: int | None = None, beams_from: Point | None = None
    ) -> None:
        """Start with a bare background, which has confetti if it is `festive`.

        The dealer's side ends at the height `line_at`, and beams of light spread from the point `beams_from`.
        """
        self._image = _background(height, festive, line_at, beams_from).copy()

    def lay(self, image: Image.Image, x: float, y: float) -> None:
        """Paste a sprite with its middle at this point."""
        self._image.paste(image, (round(x - image.width / 2), round(y - image.height / 2)), image)

    def lay_in_a_row(self, sprites: Sequence[Image.Image], x: float, y: float) -> None:
        """Paste sprites side by side and slightly overlapping, with the row's middle at about this point."""
        left = x - sum(image.width for image in sprites) / 2
        for image in sprites:
            self.lay(image, left + image.width / 2, y)
            left += image.width - 3

    def png(self) -> bytes:
        return PALETTE.png(self._image)


def sprite(image: Image.Image) -> Image.Image:
    """Reduce a drawing to its true size, and multiply its colours by their opacity so that it is pasted faster."""
    return image.convert("RGBa").reduce(FINE)


@cache
def _background(height: int, festive: bool, line_at: int | None, beams_from: Point | None) -> Image.Image:
    """Draw the bare cloth. The image is cached and shared, so a caller must copy it before drawing on it."""
    image = Image.new("RGB", (WIDTH * FINE, height * FINE), FELT)
    pen = ImageDraw.Draw(image, "RGBA")
    if beams_from:
        _draw_beams(pen, beams_from)
    if line_at:
        lowest = line_at * FINE
        dealers_side = (-image.width * 0.35, lowest - image.width * 0.62, image.width * 1.35, lowest)
        pen.ellipse(dealers_side, SHADOW, GOLD, 2 * FINE)
    if festive:
        _scatter_confetti(pen, image.width, image.height * 0.62)
    return image.reduce(FINE)


def _draw_beams(pen: ImageDraw.ImageDraw, source: Point) -> None:
    x, y = source
    bounds = [edge * FINE for edge in (x - WIDTH, y - WIDTH, x + WIDTH, y + WIDTH)]
    for degrees in range(0, 360, 30):
        pen.pieslice(bounds, degrees - 7.5, degrees + 7.5, LIT_FELT)


def _scatter_confetti(pen: ImageDraw.ImageDraw, width: float, depth: float) -> None:
    """Scatter confetti from the top down to `depth`, thinning as it goes. It falls the same way every time."""
    scatter = random.Random(21)
    for _ in range(_PIECES_OF_CONFETTI):
        x = scatter.uniform(0, width)
        y = scatter.triangular(0, depth, 0)
        radius = scatter.uniform(3.5, 7) * FINE
        sides = scatter.choice((3, 4))
        degrees = scatter.randrange(360)
        colour = scatter.choice(_CONFETTI)
        pen.regular_polygon((x, y, radius), sides, degrees, colour)
