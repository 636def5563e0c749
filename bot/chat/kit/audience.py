"""Whom a message is for: one person, or a whole channel."""

from typing import NamedTuple

from bot.language.phrases import ENGLISH, Language
from bot.preferences import Look


class Audience(NamedTuple):
    chosen: Look = Look.FELT
    may_attach: bool = True
    """Whether the bot may send files there."""
    language: Language = ENGLISH
    locale: str = "en-US"
    """How they write a date. It may be that of a language which the bot does not speak."""

    @property
    def look(self) -> Look:
        return Look.COMPACT if self.chosen is Look.FELT and not self.may_attach else self.chosen

    @property
    def sees_pictures(self) -> bool:
        return self.may_attach and self.chosen is not Look.TEXT


ANYONE = Audience()
