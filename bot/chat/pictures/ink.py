"""What every picture shares."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from unicodedata import category, east_asian_width, normalize

from PIL import ImageFont, features

from bot.language.phrases import Language, Text

SLATE, CHALK, DUST = "#23262b", "#f2f3f5", "#a3a9b2"
_ORNAMENTS = ("So", "Sk", "Cf", "Mn", "Me")
_USUAL, _EAST_ASIAN = "NotoSans-Bold.ttf", "NotoSansCJK-Bold.otf"
_DRESSED_UP = re.compile(r"(?:.+ LATIN (?:CAPITAL|SMALL) LETTER|LATIN LETTER SMALL CAPITAL) ([A-Z])")
"""The names of letters that are in rings or squares, or are small capitals."""


def font(size: int, words: str = "") -> ImageFont.FreeTypeFont:
    """For these words. The large one for Japanese, Korean and Chinese is opened only if they need it."""
    return _opened(_typeface(words), size)


def can_draw(words: str) -> bool:
    return bool(words) and all(_has_letter(_typeface(words), letter) for letter in words)


@lru_cache(maxsize=1024)
def drawable(name: str) -> str:
    """A name in plain letters and without its emojis, or nothing if it has a letter that the typefaces lack."""
    name = name if can_draw(name) else normalize("NFKC", "".join(map(_undressed, name)))
    kept = (letter for letter in name if _has_letter(_typeface(name), letter) or category(letter) not in _ORNAMENTS)
    plain = " ".join("".join(kept).split())
    return plain if can_draw(plain) else ""


def figure(language: Language, amount: Text) -> str:
    """The typeface has no minus sign, and its dash looks the same."""
    return language.say(amount).replace("−", "–")


@lru_cache(maxsize=1024)
def shortened(words: str, size: int, width: float) -> str:
    while len(words) > 1 and font(size, words).getlength(words) > width:
        words = words.removesuffix("…")[:-1].rstrip() + "…"
    return words


def fitting(words: str, size: int, width: float) -> int:
    """The largest size, up to this one, at which the words are no wider than that."""
    while size > 8 and font(size, words).getlength(words) > width:
        size -= 1
    return size


def _undressed(letter: str) -> str:
    found = _DRESSED_UP.fullmatch(unicodedata.name(letter, ""))
    return found[1] if found and normalize("NFKC", letter) == letter else letter


def _typeface(words: str) -> str:
    wide = any(east_asian_width(letter) == "W" and category(letter)[0] in "LP" for letter in words)
    return _EAST_ASIAN if wide else _USUAL


@cache
def _opened(typeface: str, size: int) -> ImageFont.FreeTypeFont:
    """Shipped with the bot, so that none need be installed."""
    return ImageFont.truetype(str(files("data") / "fonts" / typeface), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _has_letter(typeface: str, letter: str) -> bool:
    """Tell whether a typeface has a letter. A missing one is drawn as the same box as a character that does not exist.

    This is asked before anything is drawn, so it must not fail in a Pillow that cannot draw letters at all.
    """
    if not features.check_module("freetype2"):
        return False
    return bytes(_opened(typeface, 24).getmask(letter)) != bytes(_opened(typeface, 24).getmask("\uffff"))
