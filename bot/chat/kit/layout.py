"""Messages, as parts that become Discord's Components V2 once they are given a language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from rich.cells import cell_len

from bot.chat.kit.taps import Tap
from bot.language.phrases import Language, Text, joined, term

Json = dict[str, Any]
Part = Callable[[Language], list[Json]]
Style = discord.ButtonStyle

TEXT, PICTURE, BOX = 10, 12, 17
MOST_CHOICES = 25
GREEN, GOLD, GREY, RED, BLUE = 0x1F8B4C, 0xE0A82E, 0x747F8D, 0xD83C3E, 0x5865F2
_BUTTONS_ACROSS, _LETTERS_ACROSS = 4, 24
"""What fits in one row on a phone."""


class Attachment(NamedTuple):
    filename: str
    make: Callable[[Language], bytes]
    picture_bytes: int = 0
    """About how large it will be, if it is a picture."""


@dataclass(frozen=True, slots=True)
class Message:
    parts: Sequence[Part | None]
    files: Sequence[Attachment] = ()
    plainer: Callable[[], "Message"] | None = None
    """What stands in for it when it goes without pictures. By default, their descriptions take their places."""
    subject: str = ""
    """Names what it shows, if that is shown again and again, and so should not change its look from tap to tap."""

    @property
    def picture_bytes(self) -> int:
        return sum(file.picture_bytes for file in self.files)


class Button(NamedTuple):
    label: Text
    tap: Tap
    style: Style = Style.secondary
    disabled: bool = False


def note(*lines: Text | None) -> Message:
    return Message([text(*lines)])


def panel(*parts: Part | None, colour: int = GREEN, files: Sequence[Attachment] = ()) -> Message:
    """A box for reading, with air between its blocks of text."""

    def spaced(language: Language) -> list[Json]:
        blocks: list[Json] = []
        for block in components(parts, language):
            blocks += [*gap()(language), block] if blocks and blocks[-1]["type"] == block["type"] == TEXT else [block]
        return blocks

    return Message([box(spaced, colour=colour)], files)


def components(parts: Iterable[Part | None], language: Language) -> list[Json]:
    return [component for part in parts if part for component in part(language)]


def box(*parts: Part | None, colour: int = GREEN) -> Part:
    return lambda language: [{"type": BOX, "accent_color": colour, "components": components(parts, language)}]


def text(*lines: Text | None) -> Part:
    """Lines that are None, false or empty are left out."""
    words = joined("\n", *lines)
    return lambda language: [{"type": TEXT, "content": content}] if (content := words.say(language)) else []


def divider() -> Part:
    return lambda _: [{"type": 14, "divider": True, "spacing": 1}]


def gap() -> Part:
    return lambda _: [{"type": 14, "divider": False, "spacing": 1}]


def picture(file: Attachment, description: Text) -> Part:
    def gallery(language: Language) -> list[Json]:
        item = {"media": {"url": f"attachment://{file.filename}"}, "description": language.say(description)}
        return [{"type": PICTURE, "items": [item]}]

    return gallery


def attached(file: Attachment) -> Part:
    return lambda _: [{"type": 13, "file": {"url": f"attachment://{file.filename}"}}]


def row(buttons: Sequence[Button], lesser: Sequence[Button] = (), *, unbroken: bool = False) -> Part:
    """The lesser buttons always get a row of their own, so that the first row stays under the thumb."""

    def rows(language: Language) -> list[Json]:
        drawn: list[Json] = [
            {"type": 2, "style": style.value, "label": language.say(label), "custom_id": tap.custom_id}
            | ({"disabled": True} if disabled else {})
            for label, tap, style, disabled in (*buttons, *lesser)
        ]
        too_wide = sum(cell_len(button["label"]) for button in drawn[:_BUTTONS_ACROSS]) > _LETTERS_ACROSS
        first = len(buttons) if unbroken else min(len(buttons), _BUTTONS_ACROSS - too_wide)
        return [{"type": 1, "components": some} for some in (drawn[:first], drawn[first:]) if some]

    return rows


def page_buttons(
    turn_to: Callable[[int], Tap], page: int, *, has_next: bool, labels: tuple[Text, Text] | None = None
) -> list[Button]:
    back, on = labels or (term("page", "Previous"), term("page", "Next"))
    previous = [Button(back, turn_to(page - 1))] if page else []
    return [*previous, Button(on, turn_to(page + 1))] if has_next else previous


def choose_channels(tap: Tap, chosen: Sequence[int], placeholder: Text) -> Part:
    """A menu of the channels that can hold a table or threads. It can be left empty."""
    kind = discord.ChannelType
    menu = {
        "type": 8,
        "custom_id": tap.custom_id,
        "channel_types": [one.value for one in (kind.text, kind.news, kind.voice, kind.stage_voice, kind.forum)],
        "default_values": [{"id": str(channel), "type": "channel"} for channel in chosen],
        "min_values": 0,
        "max_values": MOST_CHOICES,
    }
    return lambda language: [{"type": 1, "components": [menu | {"placeholder": language.say(placeholder)}]}]


def choose_many(tap: Tap, choices: Sequence[tuple[Text, str, bool]]) -> Part:
    """A menu of label, value and whether it is chosen now, of which at least one must be."""

    def menu(language: Language) -> list[Json]:
        options = [{"label": language.say(label), "value": value, "default": on} for label, value, on in choices]
        drawn = {"type": 3, "custom_id": tap.custom_id, "options": options, "min_values": 1, "max_values": len(options)}
        return [{"type": 1, "components": [drawn]}]

    return menu


def choose_one(tap: Tap, choices: Sequence[tuple[Text, str]], placeholder: Text) -> Part:
    """A menu of label and value."""

    def menu(language: Language) -> list[Json]:
        options = [{"label": language.say(label), "value": value} for label, value in choices]
        drawn = {"type": 3, "custom_id": tap.custom_id, "options": options, "placeholder": language.say(placeholder)}
        return [{"type": 1, "components": [drawn]}]

    return menu
