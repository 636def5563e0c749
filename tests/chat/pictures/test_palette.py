from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot.chat.pictures.felt import colours
from bot.chat.pictures.palette import Edge, Palette

FLAT_COLOURS = [name for name, value in vars(colours).items() if name.isupper() and len(str(value)) == len("#rrggbb")]


def encoded(palette, image):
    """Return an image as it looks once a palette has encoded it."""
    return Image.open(BytesIO(palette.png(image))).convert("RGB")


def test_an_edge_keeps_its_two_colours_and_its_blends():
    palette = Palette([Edge("#000000", "#ffffff", 2)])
    shown = encoded(palette, Image.linear_gradient("L").convert("RGB"))
    assert {colour for _, colour in shown.getcolors()} == {(level,) * 3 for level in (0, 85, 170, 255)}


@pytest.mark.parametrize("name", FLAT_COLOURS)
def test_a_colour_of_the_table_is_encoded_exactly(name):
    colour = getattr(colours, name)
    shown = encoded(colours.PALETTE, Image.new("RGB", (1, 1), colour))
    assert shown.getpixel((0, 0)) == ImageColor.getrgb(colour)
