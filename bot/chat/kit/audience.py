"""This module describes whom a message is for, and how they are to be shown it."""

from typing import NamedTuple

from bot.language.catalogues import code_for
from bot.language.phrases import ENGLISH, Language
from bot.preferences import Look


class Audience(NamedTuple):
    """An audience is one person or a whole channel, with the look and the language that a message takes for them."""

    guild: int = 0
    look: Look = Look.FELT
    may_attach: bool = True
    """This is True if the bot may send files in the channel."""
    language: Language = ENGLISH
    locale: str = "en-US"
    """The locale decides how a date is written. It may belong to a language that the bot does not speak."""
    person: int | None = None
    """This is the id of the only reader, or None if the message is for a whole channel."""

    @property
    def language_code(self) -> str:
        return code_for(self.language.locale) or "en"


ANYONE = Audience()
