"""This module draws the application's icon, a blackjack on the felt. Discord crops the icon to a circle."""

from io import BytesIO

from PIL import Image

from bot.chat.pictures.cards import draw_card
from bot.engine.cards import Card

_SIZE = 256
_FELT = "#1a7549"


def draw_icon() -> bytes:
    image = Image.new("RGB", (_SIZE, _SIZE), _FELT)
    _lay_card(image, "Kh", x=96, degrees=12)
    _lay_card(image, "As", x=156, degrees=-10)
    encoded = BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()


def _lay_card(image: Image.Image, card: Card, *, x: int, degrees: int) -> None:
    """Paste a card halfway down the icon with its middle at `x`, turned anticlockwise by `degrees`."""
    upright = Image.open(BytesIO(draw_card(card)))
    turned = upright.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    top_left = (x - turned.width // 2, (_SIZE - turned.height) // 2)
    image.paste(turned, top_left, mask=turned)
