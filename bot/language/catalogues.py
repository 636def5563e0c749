"""The languages that the bot speaks, each from a catalogue in data/locales."""

from functools import cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO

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
"""By a code that is stored."""


@cache
def code_for(locale: str) -> str | None:
    """That of a locale such as es-419, if the bot speaks it."""
    return next((code for code in (locale.replace("-", "_"), locale.partition("-")[0]) if code in NAMES), None)


@cache
def language(code: str | None) -> Language:
    if code not in NAMES or code == "en":
        return ENGLISH
    with (files("data") / "locales" / f"{code}.po").open("rb") as catalogue:
        write_mo(compiled := BytesIO(), read_po(catalogue))
    return Language(code, GNUTranslations(BytesIO(compiled.getvalue())))
