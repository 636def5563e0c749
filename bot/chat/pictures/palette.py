"""This module encodes a picture as a PNG of a few flat colours, which is small, quick and needs no optional codec."""

import math
from collections.abc import Iterable
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageColor

_Rgb = tuple[int, ...]
_LEAST_DIFFERENCE = 22
"""A blend that is nearer than this to a colour already chosen would cost bytes and make no edge smoother."""
_QUICK_LEVEL = 6
"""zlib's next level makes a table 4% smaller and takes a fifth longer, and the level before makes it a tenth larger."""


class Edge(NamedTuple):
    """An edge is where two colours meet in a picture, and it takes so many blends of them to look smooth."""

    first: str
    second: str
    blends: int


class Palette:
    """A palette holds the colours of one kind of picture.

    Any other colour becomes the nearest of them, so a gradient would show as bands.
    """

    def __init__(self, edges: Iterable[Edge]) -> None:
        self._edges = tuple(edges)

    def png(self, image: Image.Image, *, zlib_level: int = _QUICK_LEVEL) -> bytes:
        """Encode an image as a PNG that has only this palette's colours."""
        mapped = image.quantize(palette=self._swatch, dither=Image.Dither.NONE)
        encoded = BytesIO()
        mapped.save(encoded, "PNG", compress_level=zlib_level)
        return encoded.getvalue()

    @cached_property
    def _swatch(self) -> Image.Image:
        """Return the palette as an image, which is how Pillow takes it.

        The image is kept, since Pillow remembers in it the nearest colours that it has looked up.
        """
        swatch = Image.new("P", (1, 1))
        swatch.putpalette([level for colour in self._colours() for level in colour])
        return swatch

    def _colours(self) -> list[_Rgb]:
        """List the flat colours, and then each blend that differs enough from the colours before it."""
        colours: list[_Rgb] = []
        for edge in self._edges:
            for flat in (ImageColor.getrgb(edge.first), ImageColor.getrgb(edge.second)):
                if flat not in colours:
                    colours.append(flat)
        for edge in self._edges:
            for step in range(1, edge.blends + 1):
                opacity = step / (edge.blends + 1)
                blend = ImageColor.getrgb(mixed(edge.first, edge.second, opacity))
                if all(math.dist(blend, colour) >= _LEAST_DIFFERENCE for colour in colours):
                    colours.append(blend)
        return colours


def mixed(ground: str, ink: str, opacity: float) -> str:
    """Return the colour that this ink makes when it is laid thinly on this ground."""
    channels = zip(ImageColor.getrgb(ground), ImageColor.getrgb(ink), strict=True)
    levels = (round(below + (above - below) * opacity) for below, above in channels)
    return f"#{bytes(levels).hex()}"
