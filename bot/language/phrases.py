"""This module builds phrases, which are marked for gettext where they are written and translated where they are sent.

A marked text is a whole sentence or label with named values. Phrases are joined only by markup and punctuation.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, time
from functools import cache, lru_cache
from gettext import NullTranslations
from typing import Literal

from babel import Locale, dates, lists, numbers
from msgspec import Struct


class Phrase(Struct, eq=False):
    """A phrase is text that is in no language yet. Its `say` returns the text in a given language."""

    say: Callable[["Language"], str]

    def __str__(self) -> str:
        """Return the phrase in English, which the terminal and the log always use."""
        return self.say(ENGLISH)


Text = Phrase | str | int
"""A string is the same in every language: a name, a code or markup."""


@dataclass(slots=True, eq=False)
class Language:
    """A language pairs a catalogue of translations with the locale that formats its numbers, dates and lists."""

    locale: str
    catalogue: NullTranslations

    def say(self, text: Text) -> str:
        """Return a text as a string in this language."""
        if isinstance(text, Phrase):
            return text.say(self)
        return text if isinstance(text, str) else _whole_number(text, self.locale)

    def fill(self, message: str, values: Mapping[str, Text]) -> str:
        """Put values, each said in this language, into the placeholders of a translated message."""
        if not values:
            return message
        said = {name: self.say(value) for name, value in values.items()}
        return message.format_map(said)


ENGLISH = Language("en_GB", NullTranslations())


def phrase(message: str, /, **values: Text) -> Phrase:
    """Mark a message for translation, and give the values of its placeholders."""
    return Phrase(lambda language: language.fill(language.catalogue.gettext(message), values))


def plural(one: str, many: str, count: int, /, **values: Text) -> Phrase:
    """Mark a message whose form depends on a number. The number fills the placeholder `count`."""
    values["count"] = count
    return Phrase(lambda language: language.fill(language.catalogue.ngettext(one, many, count), values))


def term(context: str, message: str, /, **values: Text) -> Phrase:
    """Mark a word or two that a translator could mistake without its context."""
    return Phrase(lambda language: language.fill(language.catalogue.pgettext(context, message), values))


def marked(message: str, /) -> str:
    """Mark a message that must stay a string for now, such as a command's description."""
    return message


def joined(separator: str, *parts: Text | None) -> Phrase:
    """Join texts with a separator, leaving out any that is None, false or empty."""

    def say(language: Language) -> str:
        said = [language.say(part) for part in parts if part]
        return separator.join(filter(None, said))

    return Phrase(say)


def wrapped(before: str, text: Text, after: str = "") -> Phrase:
    """Put markup around a text. An empty text stays empty."""

    def say(language: Language) -> str:
        said = language.say(text)
        return f"{before}{said}{after}" if said else ""

    return Phrase(say)


def capitalised(text: Text) -> Phrase:
    def say(language: Language) -> str:
        said = language.say(text)
        if language.locale == "tr" and said.startswith("i"):  # Turkish keeps the dot, which `upper` would drop.
            return "İ" + said[1:]
        return said[:1].upper() + said[1:]

    return Phrase(say)


def listed(items: Iterable[Text], style: Literal["standard", "or"] | None = None) -> Phrase:
    """List texts with the language's commas. The style "standard" puts "and" before the last, and "or" puts "or"."""
    kept = list(items)

    def say(language: Language) -> str:
        said = list(map(language.say, kept))
        locale = _parse_locale(language.locale)
        if style:
            return lists.format_list(said, style, locale)
        comma = str(locale.list_patterns["standard"]["middle"]).format("", "")
        return comma.join(said)

    return Phrase(say)


def either(choices: Iterable[Text]) -> Phrase:
    """List choices as "a, b or c"."""
    return listed(choices, "or")


def percent(fraction: float, places: int = 0) -> Phrase:
    def say(language: Language) -> str:
        rounded = round(fraction, places + 2)
        return numbers.format_percent(rounded, locale=language.locale, decimal_quantization=False)

    return Phrase(say)


def day(of: date) -> Phrase:
    """Write a date with its day, month and year."""
    return Phrase(lambda language: dates.format_date(of, locale=language.locale))


def month(of: date) -> Phrase:
    """Write the month and year of a date."""
    return Phrase(lambda language: dates.format_skeleton("yMMMM", of, locale=language.locale))


def weekday(number: int, width: Literal["wide", "abbreviated"] = "wide") -> Phrase:
    """Name a day of the week, where Monday is 0."""
    return Phrase(lambda language: dates.get_day_names(width, locale=language.locale)[number])


def time_of_day(of: time) -> Phrase:
    return Phrase(lambda language: dates.format_time(of, "short", locale=language.locale))


@lru_cache(maxsize=1024)
def _whole_number(number: int, locale: str) -> str:
    return numbers.format_decimal(number, locale=locale)


_parse_locale = cache(Locale.parse)
