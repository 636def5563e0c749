"""This module holds the fonts and the colours that pictures share, and fits words to the fonts and to a width."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from unicodedata import category, east_asian_width, normalize

from PIL import ImageFont, features

from bot.language.phrases import Language, Text

# Charts and graphs have a slate background, with chalk for their main words and dust for the lesser ones.
SLATE = "#23262b"
CHALK = "#f2f3f5"
DUST = "#a3a9b2"

_USUAL = "NotoSans-Bold.ttf"
_EAST_ASIAN = "NotoSansCJK-Bold.otf"
_SMALLEST_SIZE = 8
_ORNAMENTS = ("So", "Sk", "Cf", "Mn", "Me")
"""A name can do without these Unicode categories: symbols such as emojis, invisible characters and combining marks."""
_DECORATED_LETTER = re.compile(r"(?:.+ LATIN (?:CAPITAL|SMALL) LETTER|LATIN LETTER SMALL CAPITAL) ([A-Z])")
"""This matches the Unicode names of letters that are in rings or squares, or are small capitals."""


def font(size: int, words: str = "") -> ImageFont.FreeTypeFont:
    """Return the font in which to draw these words.

    The large typeface for Japanese, Korean and Chinese is opened only if the words need it.
    """
    return _opened(_typeface(words), size)


def can_draw(words: str) -> bool:
    """Tell whether there are any words, and their typeface has every letter of them."""
    return bool(words) and all(_has_letter(_typeface(words), letter) for letter in words)


@lru_cache(maxsize=1024)
def drawable(name: str) -> str:
    """Return a name in plain letters and without its emojis, or "" if it has a letter that the typefaces lack."""
    if not can_draw(name):
        undecorated = "".join(_undecorated(letter) for letter in name)
        name = normalize("NFKC", undecorated)
    typeface = _typeface(name)
    kept = "".join(letter for letter in name if _has_letter(typeface, letter) or category(letter) not in _ORNAMENTS)
    plain = " ".join(kept.split())
    return plain if can_draw(plain) else ""


def figure(language: Language, amount: Text) -> str:
    """Write an amount for a picture. The typeface has no minus sign, so a dash that looks the same stands in."""
    return language.say(amount).replace("−", "–")


@lru_cache(maxsize=1024)
def shortened(words: str, size: int, width: float) -> str:
    """Cut words short with an ellipsis, if need be, so that they fit in a width at this font size."""
    while len(words) > 1 and font(size, words).getlength(words) > width:
        words = words.removesuffix("…")[:-1].rstrip() + "…"
    return words


def size_that_fits(words: str, largest: int, width: float) -> int:
    """Return the largest font size, up to `largest`, at which the words fit in a width, or else the smallest size."""
    size = largest
    while size > _SMALLEST_SIZE and font(size, words).getlength(words) > width:
        size -= 1
    return size


def _undecorated(letter: str) -> str:
    """Return the plain capital for a decorated letter that NFKC leaves alone. Any other letter stays as it is."""
    found = _DECORATED_LETTER.fullmatch(unicodedata.name(letter, ""))
    if found and normalize("NFKC", letter) == letter:
        return found[1]
    return letter


def _typeface(words: str) -> str:
    """Return the typeface for these words, which is the East Asian one if a letter or punctuation mark is wide."""
    wide = any(east_asian_width(letter) == "W" and category(letter)[0] in "LP" for letter in words)
    return _EAST_ASIAN if wide else _USUAL


@cache
def _opened(typeface: str, size: int) -> ImageFont.FreeTypeFont:
    """Open a typeface at a size. The typefaces ship with the bot, so that the host need not install any."""
    return ImageFont.truetype(str(files("data") / "fonts" / typeface), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _has_letter(typeface: str, letter: str) -> bool:
    """Tell whether a typeface has a letter.

    This is asked before anything is drawn, so it must not fail in a Pillow that cannot draw letters at all.
    """
    if not features.check_module("freetype2"):
        return False
    sample = _opened(typeface, 24)
    # A missing letter is drawn as the same box as a character that does not exist.
    box = bytes(sample.getmask("\uffff"))
    return bytes(sample.getmask(letter)) != box
