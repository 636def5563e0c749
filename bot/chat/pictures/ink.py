"""What every picture shares."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from unicodedata import category

from PIL import Image, ImageFont

from bot.language.phrases import Language, Text

SLATE, CHALK, DUST = "#23262b", "#f2f3f5", "#a3a9b2"
_ORNAMENTS = ("So", "Sk", "Cf", "Mn")


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Shipped with the bot, so that none need be installed."""
    return ImageFont.truetype(
        str(files("data") / "fonts" / "NotoSans-Bold.ttf"), size, layout_engine=ImageFont.Layout.BASIC
    )


def can_draw(words: str) -> bool:
    return bool(words) and all(map(_has_letter, words))


@lru_cache(maxsize=4096)
def drawable(name: str) -> str:
    """A name without its emojis, or nothing if it has a letter that the typeface lacks."""
    plain = "".join(letter for letter in name if _has_letter(letter) or category(letter) not in _ORNAMENTS).strip()
    return plain if can_draw(plain) else ""


def figure(language: Language, amount: Text) -> str:
    """The typeface has no minus sign, and its dash looks the same."""
    return language.say(amount).replace("−", "–")


@lru_cache(maxsize=4096)
def shortened(words: str, size: int, width: float) -> str:
    while len(words) > 1 and font(size).getlength(words) > width:
        words = words.removesuffix("…")[:-1].rstrip() + "…"
    return words


def fitting(words: str, size: int, width: float) -> int:
    """The largest size, up to this one, at which the words are no wider than that."""
    while size > 8 and font(size).getlength(words) > width:
        size -= 1
    return size


def png(image: Image.Image, shrink: int = 1) -> bytes:
    """Pillow draws hard edges, so a picture with slopes is drawn `shrink` times too large."""
    encoded = BytesIO()
    image.reduce(shrink).save(encoded, "PNG")
    return encoded.getvalue()


@lru_cache(maxsize=4096)
def _has_letter(letter: str) -> bool:
    """A missing one is drawn as the same box as a character that does not exist."""
    return bytes(font(24).getmask(letter)) != bytes(font(24).getmask("\uffff"))
