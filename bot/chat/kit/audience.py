"""Whom a message is for: one person, or a whole channel."""

from typing import NamedTuple

from bot.language.catalogues import code_for
from bot.language.phrases import ENGLISH, Language
from bot.preferences import Look


class Audience(NamedTuple):
    guild: int = 0
    look: Look = Look.FELT
    may_attach: bool = True
    """Whether the bot may send files there."""
    language: Language = ENGLISH
    locale: str = "en-US"
    """How they write a date. It may be that of a language which the bot does not speak."""
    person: int | None = None

    @property
    def language_code(self) -> str:
        return code_for(self.language.locale) or "en"


ANYONE = Audience()
