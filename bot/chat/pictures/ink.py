"""What every picture shares."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageFont

SLATE, CHALK, DUST = "#23262b", "#f2f3f5", "#a3a9b2"


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own typeface, so that no font need be installed."""
    return ImageFont.load_default(size)


def png(image: Image.Image, shrink: int = 1) -> bytes:
    """Pillow draws hard edges, so a picture with slopes is drawn `shrink` times too large."""
    encoded = BytesIO()
    image.reduce(shrink).save(encoded, "PNG")
    return encoded.getvalue()
