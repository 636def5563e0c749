"""This module reads words such as "today", "Woche" or "previous month" as a period."""

import re
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from babel import dates, units

from bot.language.phrases import Language, term
from bot.league.calendar import TURNING, Span
from bot.league.dates import bare

# Babel has one name for each period. A translator can add the words that people put in its place.
_FOR_THE_PRESENT = term("words typed with day, week or month for the present one", "this, current, the")
_FOR_THE_LAST = term("words typed with day, week or month for the one before", "last, previous, prior, past")
_ADJECTIVES = {
    Span.DAY: term("a typed period", "daily"),
    Span.WEEK: term("a typed period", "weekly"),
    Span.MONTH: term("a typed period", "monthly"),
}
_LENGTHS = {Span.DAY: timedelta(days=1), Span.WEEK: timedelta(weeks=1), Span.MONTH: timedelta(days=30)}
_WORD = re.compile(r"[^\W\d_]+")


class Relative(NamedTuple):
    """A relative period is the present day, week or month, or with `last` the period before."""

    span: Span
    last: bool = False


def read_relative(typed: str, language: Language) -> Relative | None:
    """Read a period's name, or its noun among words that are all known. An unknown word could change its meaning."""
    letters = bare(typed)
    return next((period for pattern, period in _patterns(language) if pattern.fullmatch(letters)), None)


def span_mentioned(typed: str, language: Language) -> Span | None:
    """Return the longest span whose noun is somewhere in what was typed, so that a refusal can suggest it."""
    letters = bare(typed)
    for span in reversed(TURNING):
        if any(noun in letters for noun in _nouns(span, language)):
            return span
    return None


@cache
def _patterns(language: Language) -> list[tuple[re.Pattern[str], Relative]]:
    """Return what each period's words match once they are `bare`. The present comes first."""
    patterns = []
    for span in TURNING:
        nouns = _nouns(span, language)
        # Words that the last and the next period's names share, such as "la" in "la semana", fit any period.
        known = _words(_name(span, -1, language)) & _words(_name(span, 1, language))
        for last, added in ((False, _FOR_THE_PRESENT), (True, _FOR_THE_LAST)):
            name = _name(span, -1 if last else 0, language)
            known |= _words(language.say(added))
            if span is not Span.DAY:  # "Today" is a name, and says nothing of a noun beside it.
                known |= _words(name)
            others = _any_of(known - nouns)
            pattern = re.compile(f"{re.escape(bare(name))}|{others}*{_any_of(nouns)}{others}*")
            patterns.append((pattern, Relative(span, last)))
    return patterns


@cache
def _nouns(span: Span, language: Language) -> set[str]:
    """Return the forms of a span's own word: counted, after a preposition, and in its names."""
    locale = language.locale
    counted = _words(units.format_unit(1, f"duration-{span}", locale=locale))
    ahead = _words(dates.format_timedelta(_LENGTHS[span], add_direction=True, locale=locale))
    ago = _words(dates.format_timedelta(-_LENGTHS[span], add_direction=True, locale=locale))
    return counted | (ahead & ago) | _in_every_name(span, language) | _words(language.say(_ADJECTIVES[span]))


def _in_every_name(span: Span, language: Language) -> set[str]:
    """Return the longest word that the names of the last, this and the next week or month all have, if any."""
    if span is Span.DAY:  # Days have names of their own, such as "today".
        return set()
    names = [_name(span, offset, language) for offset in (-1, 0, 1)]
    present = names[1]
    candidates = [*_WORD.findall(present), present[-1]]  # In Japanese the noun is the name's last character.
    shared = [word for word in candidates if all(word in name for name in names)]
    return {bare(max(shared, key=len))} if shared else set()


def _name(span: Span, offset: int, language: Language) -> str:
    """Return Babel's name for a period, such as "last week" for an offset of -1, or "" if Babel has no name."""
    return dates.get_relative_name(span.value, offset, locale=language.locale) or ""


def _words(text: str) -> set[str]:
    """Return the words of a text, each made `bare`."""
    return set(map(bare, _WORD.findall(text)))


def _any_of(words: set[str]) -> str:
    """Return a regular expression that matches any of these words."""
    return f"(?:{'|'.join(map(re.escape, sorted(words)))})"
