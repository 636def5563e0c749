"""Messages, as Discord's Components V2 JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

import discord

Part = dict[str, Any]
Style = discord.ButtonStyle

_TEXT, _BOX = 10, 17
TEXT_LIMIT = 4000
MOST_CHOICES = 25
GREEN, GOLD, GREY, RED = 0x1F8B4C, 0xE0A82E, 0x747F8D, 0xD83C3E


class Layout(discord.ui.LayoutView):
    """A finished view, which discord.py sends and never stores. Clicks find their way by `custom_id` alone."""

    def __init__(self, *parts: Part | None) -> None:
        super().__init__(timeout=None)
        self.parts = [part for part in parts if part]
        self.stop()

    def to_components(self) -> list[Part]:
        return self.parts

    def has_components_v2(self) -> bool:
        return True

    def content_length(self) -> int:
        return _length(self.parts)


def note(*lines: str | None) -> Layout:
    return Layout(text(*lines))


def panel(*parts: Part | None, colour: int = GREEN) -> Layout:
    """A box for reading, with air between its blocks of text."""
    spaced: list[Part] = []
    for part in filter(None, parts):
        spaced += [gap(), part] if spaced and spaced[-1]["type"] == part["type"] == _TEXT else [part]
    return Layout(box(*spaced, colour=colour))


def box(*parts: Part | None, colour: int = GREEN) -> Part:
    return {"type": _BOX, "accent_color": colour, "components": [part for part in parts if part]}


def text(*lines: str | None) -> Part | None:
    content = "\n".join(line for line in lines if line)
    return {"type": _TEXT, "content": content} if content else None


def small(line: str) -> str:
    return line and f"-# {line}"


def divider() -> Part:
    return {"type": 14, "divider": True, "spacing": 1}


def gap() -> Part:
    return {"type": 14, "divider": False, "spacing": 1}


def picture(filename: str, description: str) -> Part:
    return {"type": 12, "items": [{"media": {"url": f"attachment://{filename}"}, "description": description[:1024]}]}


def attached(filename: str) -> Part:
    return {"type": 13, "file": {"url": f"attachment://{filename}"}}


def button(label: str, *custom_id: object, style: Style = Style.secondary) -> Part:
    """The first word of the id names its handler, and the rest are handed to it."""
    return {"type": 2, "style": style.value, "label": label, "custom_id": ":".join(map(str, custom_id))}


def page_buttons(
    *custom_id: object, page: int, has_next: bool, labels: tuple[str, str] = ("Previous", "Next")
) -> list[Part]:
    """Their ids end with the number of the page that they turn to."""
    previous = [button(labels[0], *custom_id, page - 1)] if page else []
    return [*previous, button(labels[1], *custom_id, page + 1)] if has_next else previous


def row(buttons: Sequence[Part]) -> Part | None:
    return {"type": 1, "components": list(buttons)} if buttons else None


def choose_many(custom_id: str, choices: Iterable[tuple[str, str, bool]]) -> Part:
    """A menu of label, value and whether it is chosen now, of which at least one must be."""
    options = [{"label": label, "value": value, "default": chosen} for label, value, chosen in choices]
    menu = {"type": 3, "custom_id": custom_id, "options": options, "min_values": 1, "max_values": len(options)}
    return {"type": 1, "components": [menu]}


def _length(parts: Iterable[Part]) -> int:
    """In UTF-16 units, the stricter of the ways that Discord may count."""
    return sum(
        len(part["content"].encode("utf-16-le")) // 2 if part["type"] == _TEXT else _length(part["components"])
        for part in parts
        if part["type"] in (_TEXT, _BOX)
    )
