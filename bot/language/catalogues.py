"""This module loads the languages that the bot speaks, each from a catalogue in data/locales."""

from functools import cache
from gettext import GNUTranslations
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO

import babel
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.language.phrases import ENGLISH, Language

NAMES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "pl": "Polski",
    "pt_BR": "Português do Brasil",
    "tr": "Türkçe",
    "ru": "Русский",
    "ja": "日本語",
    "ko": "한국어",
}
"""This maps each language's code to its own name for itself. The codes are stored."""


@cache
def code_for(locale: str) -> str | None:
    """Return the code of the language for a locale such as es-419, or None if the bot does not speak it."""
    with_region = locale.replace("-", "_")
    if with_region in NAMES:
        return with_region
    without_region = locale.partition("-")[0]
    return without_region if without_region in NAMES else None


@cache
def language(code: str | None) -> Language:
    """Load the language that has a code. A missing or unknown code gives English."""
    if code not in NAMES or code == "en":
        return ENGLISH
    compiled = BytesIO()
    with _file(code).open("rb") as catalogue:
        write_mo(compiled, read_po(catalogue))
    return Language(code, GNUTranslations(BytesIO(compiled.getvalue())))


def fingerprint() -> str:
    """Return a hash that changes whenever any translation may have, Babel's names of days included."""
    catalogues = b"".join(_file(code).read_bytes() for code in NAMES if code != "en")
    return sha256(babel.__version__.encode() + catalogues).hexdigest()


def _file(code: str) -> Traversable:
    return files("data") / "locales" / f"{code}.po"
