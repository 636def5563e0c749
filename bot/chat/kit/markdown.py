"""This module writes Discord's markdown, and safely puts times and people's own text into it."""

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
    """Join parts with spaces at which a line does not wrap."""
    return joined("\N{NO-BREAK SPACE}", *parts)


def escaped(text: str) -> str:
    """Escape text so that it shows as it was typed, and makes no markup, link, invite, emoji or mention."""
    without_markup = _MARKUP.sub(r"\\\g<0>", text)
    return _STARTS_A_LINK.sub("\\g<0>\N{ZERO WIDTH SPACE}", without_markup)


@lru_cache(maxsize=1024)
def name(raw: str) -> Text:
    """Make someone's name safe to show, so that it cannot reorder or break the line that it stands in."""
    shown = visible(raw)
    if not shown:
        return phrase("Someone")
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in shown)
    if right_to_left:
        return f"\N{FIRST STRONG ISOLATE}{escaped(shown)}\N{POP DIRECTIONAL ISOLATE}"
    return escaped(shown)


def bold(raw_name: str) -> Phrase:
    """Make someone's name safe to show, and put it in bold."""
    return strong(name(raw_name))


def names(raw_names: Sequence[str], most: int = 3) -> Phrase:
    """List the first few of some people's names in bold, and say how many more there are."""
    more = len(raw_names) - most
    others = [plural("{count} more", "{count} more", more)] if more > 0 else []
    return listed([*map(bold, raw_names[:most]), *others], "standard")


def strong(text: Text) -> Phrase:
    """Put text in bold, without escaping it."""
    return wrapped("**", text, "**")


def heading(text: Text, level: int = 2) -> Phrase:
    return wrapped("#" * level + " ", text)


def small(text: Text) -> Phrase:
    return wrapped("-# ", text)


def link(text: Text, address: str) -> Phrase:
    return wrapped("[", text, f"]({quote(address, safe=_SAFE_IN_A_LINK)})")


def when(instant: float, style: str = "R") -> str:
    """Write a time that Discord words in the reader's own zone.

    The style R gives "in 30 seconds", f gives a date and a time, and D gives a date.
    """
    return f"<t:{round(instant)}:{style}>"


def with_commands_linked(content: str, ids: Mapping[str, int]) -> str:
    """Turn each command in backticks into a link that can be tapped, and leave any options in backticks after it.

    `ids` maps each command's whole name to its id. A command that has no id is left as it is.
    """

    def linked(found: re.Match[str]) -> str:
        command, options = found.groups()
        if command not in ids:
            return found[0]
        mention = f"</{command}:{ids[command]}>"
        return f"{mention} `{options.strip()}`" if options else mention

    return _COMMAND.sub(linked, content)


def dotted(*parts: Text | None) -> Phrase:
    """Join parts with a dot between each and the next."""
    return joined(" · ", *parts)
