"""Text that is in no language yet. It is marked for gettext where it is written, and said where it is sent.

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
    say: Callable[["Language"], str]

    def __str__(self) -> str:
        """For the terminal and the log, which are always in English."""
        return self.say(ENGLISH)


Text = Phrase | str | int
"""A string is the same in every language: a name, a code or markup."""


@dataclass(slots=True, eq=False)
class Language:
    locale: str
    catalogue: NullTranslations

    def say(self, text: Text) -> str:
        if isinstance(text, Phrase):
            return text.say(self)
        return text if isinstance(text, str) else _whole_number(text, self.locale)

    def fill(self, message: str, values: Mapping[str, Text]) -> str:
        return message.format_map({name: self.say(value) for name, value in values.items()}) if values else message


ENGLISH = Language("en_GB", NullTranslations())


def phrase(message: str, /, **values: Text) -> Phrase:
    return Phrase(lambda language: language.fill(language.catalogue.gettext(message), values))


def plural(one: str, many: str, count: int, /, **values: Text) -> Phrase:
    """The number is the value `count`."""
    values["count"] = count
    return Phrase(lambda language: language.fill(language.catalogue.ngettext(one, many, count), values))


def term(context: str, message: str, /, **values: Text) -> Phrase:
    """A word or two that a translator could mistake without its context."""
    return Phrase(lambda language: language.fill(language.catalogue.pgettext(context, message), values))


def marked(message: str, /) -> str:
    """Mark a message that must stay a string for now, such as a command's description."""
    return message


def joined(separator: str, *parts: Text | None) -> Phrase:
    """Whatever is None, false or empty is left out."""
    return Phrase(lambda language: separator.join(filter(None, map(language.say, filter(None, parts)))))


def wrapped(before: str, text: Text, after: str = "") -> Phrase:
    """Text within markup, or nothing if the text is empty."""
    return Phrase(lambda language: (said := language.say(text)) and f"{before}{said}{after}")


def capitalised(text: Text) -> Phrase:
    def say(language: Language) -> str:
        said = language.say(text)
        return ("İ" if said[:1] == "i" and language.locale == "tr" else said[:1].upper()) + said[1:]

    return Phrase(say)


def listed(items: Iterable[Text], style: Literal["standard", "or"] | None = None) -> Phrase:
    """With the language's commas alone, or with "and" (standard) or "or" before the last."""
    kept = list(items)

    def say(language: Language) -> str:
        said, locale = list(map(language.say, kept)), _parsed(language.locale)
        if style:
            return lists.format_list(said, style, locale)
        return str(locale.list_patterns["standard"]["middle"]).format("", "").join(said)

    return Phrase(say)


def either(choices: Iterable[Text]) -> Phrase:
    return listed(choices, "or")


def percent(fraction: float, places: int = 0) -> Phrase:
    def say(language: Language) -> str:
        rounded = round(fraction, places + 2)
        return numbers.format_percent(rounded, locale=language.locale, decimal_quantization=False)

    return Phrase(say)


def day(of: date) -> Phrase:
    return Phrase(lambda language: dates.format_date(of, locale=language.locale))


def month(of: date) -> Phrase:
    return Phrase(lambda language: dates.format_skeleton("yMMMM", of, locale=language.locale))


def weekday(number: int, width: Literal["wide", "abbreviated"] = "wide") -> Phrase:
    """Monday is 0."""
    return Phrase(lambda language: dates.get_day_names(width, locale=language.locale)[number])


def time_of_day(of: time) -> Phrase:
    return Phrase(lambda language: dates.format_time(of, "short", locale=language.locale))


@lru_cache(maxsize=1024)
def _whole_number(number: int, locale: str) -> str:
    return numbers.format_decimal(number, locale=locale)


_parsed = cache(Locale.parse)
