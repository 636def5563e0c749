"""Discord's markdown, and putting outside text and times into it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from urllib.parse import quote

from bot.engine.names import visible
from bot.language.phrases import Phrase, Text, joined, listed, phrase, plural, wrapped

_MARKUP = re.compile(r"[\\*_~|`<>\[\]#:]|^-|(?<=\d)\.")
_COMMAND = re.compile(r"(?<!\\)`/([a-z]+(?: [a-z]+)?)((?: \w+:\w+)*)`")
_SAFE_IN_A_LINK = "%/:?#&=+@;,"
_STARTS_A_LINK = re.compile(r"@|\.(?=\w)|:(?=/)")


def unbroken(*parts: Text | None) -> Phrase:
    """With spaces at which a line does not wrap."""
    return joined("\N{NO-BREAK SPACE}", *parts)


def escaped(text: str) -> str:
    """Text that shows as typed: no markup, link, invite, emoji or mention comes of it."""
    return _STARTS_A_LINK.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


@lru_cache(maxsize=1024)
def name(raw: str) -> Text:
    """Someone's name, unable to reorder or break the line that it stands in."""
    shown = visible(raw)
    if not shown:
        return phrase("Someone")
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in shown)
    return f"\u2068{escaped(shown)}\u2069" if right_to_left else escaped(shown)


def bold(raw_name: str) -> Phrase:
    return strong(name(raw_name))


def names(raw_names: Sequence[str], most: int = 3) -> Phrase:
    more = len(raw_names) - most
    others = [plural("{count} more", "{count} more", more)] if more > 0 else []
    return listed([*map(bold, raw_names[:most]), *others], "standard")


def strong(text: Text) -> Phrase:
    return wrapped("**", text, "**")


def heading(text: Text, level: int = 2) -> Phrase:
    return wrapped("#" * level + " ", text)


def small(text: Text) -> Phrase:
    return wrapped("-# ", text)


def link(text: Text, address: str) -> Phrase:
    return wrapped("[", text, f"]({quote(address, safe=_SAFE_IN_A_LINK)})")


def when(instant: float, style: str = "R") -> str:
    """A time that Discord words in the reader's own zone: R is "in 30 seconds", f a date and time, D a date."""
    return f"<t:{round(instant)}:{style}>"


def with_commands_linked(content: str, ids: Mapping[str, int]) -> str:
    """A command in backticks becomes one that can be tapped, with any options after it. `ids` are by whole name."""

    def linked(found: re.Match[str]) -> str:
        command, options = found.groups()
        return f"</{command}:{ids[command]}>{options and f' `{options.strip()}`'}" if command in ids else found[0]

    return _COMMAND.sub(linked, content)


def dotted(*parts: Text | None) -> Phrase:
    return joined(" · ", *parts)
