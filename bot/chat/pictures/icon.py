"""The application's icon: a blackjack on the felt. Discord crops it to a circle."""

from io import BytesIO

from PIL import Image

from bot.chat.pictures.cards import draw_card

_SIZE, _FELT = 256, "#1a7549"


def draw_icon() -> bytes:
    image = Image.new("RGB", (_SIZE, _SIZE), _FELT)
    for card, turn, x in (("Kh", 12, 96), ("As", -10, 156)):
        face = Image.open(BytesIO(draw_card(card))).rotate(turn, Image.Resampling.BICUBIC, expand=True)
        image.paste(face, (x - face.width // 2, (_SIZE - face.height) // 2), face)
    image.save(encoded := BytesIO(), "PNG")
    return encoded.getvalue()
