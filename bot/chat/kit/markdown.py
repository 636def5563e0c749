"""Putting outside text and times into Discord's markdown."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_MARKUP = re.compile(r"[\\*_~|`<>\[\]#:]|^-|(?<=\d)\.")
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def escaped(text: str) -> str:
    """Text that shows as typed: no markup, link, emoji or mention comes of it."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


@lru_cache(maxsize=4096)
def name(raw: str) -> str:
    """Someone's name, unable to reorder or break the line that it stands in."""
    shown = " ".join(_DIRECTION_CONTROLS.sub("", raw).split()) or "Someone"
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in shown)
    return f"\u2068{escaped(shown)}\u2069" if right_to_left else escaped(shown)


def bold(raw_name: str) -> str:
    return f"**{name(raw_name)}**"


def listed(raw_names: Sequence[str], most: int = 3) -> str:
    others = [f"{len(raw_names) - most} more"] if len(raw_names) > most else []
    *first, last = [*map(bold, raw_names[:most]), *others]
    return f"{', '.join(first)} and {last}" if first else last


def sentence(refusal: object) -> str:
    """A refusal, which may quote what someone typed. Only its `commands` are markup."""
    return "`".join(part if place % 2 else escaped(part) for place, part in enumerate(str(refusal).split("`")))


def when(instant: float, style: str = "R") -> str:
    """A time that Discord words in the reader's own zone: R is "in 30 seconds", f a date and time, D a date."""
    return f"<t:{round(instant)}:{style}>"


def dotted(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)
