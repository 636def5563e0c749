"""This module builds messages from parts, which become Discord's Components V2 once they are given a language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from discord import ButtonStyle, ChannelType
from rich.cells import cell_len

from bot.chat.kit.taps import Tap
from bot.language.phrases import Language, Text, joined, term

Json = dict[str, Any]
Part = Callable[[Language], list[Json]]
"""A part gives the components that show it in a language, in the JSON that Discord takes."""
Style = ButtonStyle

# These are Discord's numbers for the types of component.
_ROW = 1
_BUTTON = 2
_MENU = 3
_CHANNEL_MENU = 8
TEXT = 10
PICTURE = 12
_FILE = 13
_SEPARATOR = 14
BOX = 17

GREEN = 0x1F8B4C
GOLD = 0xE0A82E
GREY = 0x747F8D
RED = 0xD83C3E
BLUE = 0x5865F2

MOST_CHOICES = 25
_BUTTONS_ACROSS = 4
_LETTERS_ACROSS = 24
"""A row on a phone has room for four buttons if their labels have no more than this many letters in all."""


class Attachment(NamedTuple):
    """An attachment is a file that is made only when its message is sent, and the language is known."""

    filename: str
    make: Callable[[Language], bytes]
    picture_bytes: int = 0
    """This is about how large a picture will be once it is drawn. It is 0 for any other file."""


@dataclass(frozen=True, slots=True)
class Message:
    """A message is a list of parts and the files that they show. A part that is None is left out."""

    parts: Sequence[Part | None]
    files: Sequence[Attachment] = ()
    plainer: Callable[[], "Message"] | None = None
    """This makes the message to send when pictures are left out. By default, each description replaces its picture."""
    subject: str = ""
    """The subject names something that is shown again and again, and so should not change its look from tap to tap."""

    @property
    def picture_bytes(self) -> int:
        return sum(file.picture_bytes for file in self.files)


class Button(NamedTuple):
    label: Text
    tap: Tap
    style: Style = Style.secondary
    disabled: bool = False


def note(*lines: Text | None) -> Message:
    """Make a message that is only some lines of text."""
    return Message([text(*lines)])


def panel(*parts: Part | None, colour: int = GREEN, files: Sequence[Attachment] = ()) -> Message:
    """Make a message that is one box for reading, with a gap between each block of text and the next."""

    def spaced(language: Language) -> list[Json]:
        blocks: list[Json] = []
        for block in components(parts, language):
            follows_text = blocks and blocks[-1]["type"] == TEXT
            if follows_text and block["type"] == TEXT:
                blocks += gap()(language)
            blocks.append(block)
        return blocks

    return Message([box(spaced, colour=colour)], files)


def components(parts: Iterable[Part | None], language: Language) -> list[Json]:
    """Turn parts into Discord's components in a language, leaving out any part that is None."""
    return [component for part in parts if part for component in part(language)]


def box(*parts: Part | None, colour: int = GREEN) -> Part:
    """Put parts in a box with a coloured edge."""
    return lambda language: [{"type": BOX, "accent_color": colour, "components": components(parts, language)}]


def text(*lines: Text | None) -> Part:
    """Make a block of text from some lines, leaving out any line that is None, false or empty."""
    words = joined("\n", *lines)

    def block(language: Language) -> list[Json]:
        content = words.say(language)
        return [{"type": TEXT, "content": content}] if content else []

    return block


def divider() -> Part:
    return lambda _: [{"type": _SEPARATOR, "divider": True, "spacing": 1}]


def gap() -> Part:
    return lambda _: [{"type": _SEPARATOR, "divider": False, "spacing": 1}]


def picture(file: Attachment, description: Text) -> Part:
    """Show a file as a picture. The description is for screen readers, and stands in if pictures are left out."""

    def gallery(language: Language) -> list[Json]:
        item = {"media": {"url": f"attachment://{file.filename}"}, "description": language.say(description)}
        return [{"type": PICTURE, "items": [item]}]

    return gallery


def attached(file: Attachment) -> Part:
    """Show a file as something to download."""
    return lambda _: [{"type": _FILE, "file": {"url": f"attachment://{file.filename}"}}]


def row(buttons: Sequence[Button], lesser: Sequence[Button] = (), *, unbroken: bool = False) -> Part:
    """Lay out buttons in one row or two.

    The first row has as many of `buttons` as fit across a phone, or all of them if it is `unbroken`. The `lesser`
    buttons always go in the second row, so that the first row stays under the thumb.
    """

    def rows(language: Language) -> list[Json]:
        drawn = [_button(button, language) for button in (*buttons, *lesser)]
        in_the_first_row = len(buttons)
        if not unbroken:
            in_the_first_row = min(in_the_first_row, _buttons_that_fit(drawn))
        both_rows = drawn[:in_the_first_row], drawn[in_the_first_row:]
        return [_row_of(members) for members in both_rows if members]

    return rows


def _button(button: Button, language: Language) -> Json:
    label = language.say(button.label)
    drawn: Json = {"type": _BUTTON, "style": button.style.value, "label": label, "custom_id": button.tap.custom_id}
    if button.disabled:
        drawn["disabled"] = True
    return drawn


def _buttons_that_fit(buttons: Sequence[Json]) -> int:
    """Return how many buttons a row on a phone has room for, which is one fewer if the first labels are long."""
    letters = sum(cell_len(button["label"]) for button in buttons[:_BUTTONS_ACROSS])
    return _BUTTONS_ACROSS - 1 if letters > _LETTERS_ACROSS else _BUTTONS_ACROSS


def _row_of(members: list[Json]) -> Json:
    return {"type": _ROW, "components": members}


def page_buttons(
    turn_to: Callable[[int], Tap], page: int, *, has_next: bool, labels: tuple[Text, Text] | None = None
) -> list[Button]:
    """Return the buttons that turn to the previous page and the next, where those exist. Pages count from 0."""
    previous_label, next_label = labels or (term("page", "Previous"), term("page", "Next"))
    buttons = []
    if page:
        buttons.append(Button(previous_label, turn_to(page - 1)))
    if has_next:
        buttons.append(Button(next_label, turn_to(page + 1)))
    return buttons


def choose_channels(tap: Tap, chosen: Sequence[int], placeholder: Text) -> Part:
    """Make a menu of the channels that can hold a table or threads. The menu can be left empty."""
    kinds = ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.stage_voice, ChannelType.forum
    menu = {
        "type": _CHANNEL_MENU,
        "custom_id": tap.custom_id,
        "channel_types": [kind.value for kind in kinds],
        "default_values": [{"id": str(channel), "type": "channel"} for channel in chosen],
        "min_values": 0,
        "max_values": MOST_CHOICES,
    }
    return lambda language: [_row_of([menu | {"placeholder": language.say(placeholder)}])]


def choose_many(tap: Tap, choices: Sequence[tuple[Text, str, bool]]) -> Part:
    """Make a menu that takes one choice or more. Each choice is a label, a value and whether it is chosen now."""

    def menu(language: Language) -> list[Json]:
        options = [
            {"label": language.say(label), "value": value, "default": chosen} for label, value, chosen in choices
        ]
        drawn = {
            "type": _MENU,
            "custom_id": tap.custom_id,
            "options": options,
            "min_values": 1,
            "max_values": len(options),
        }
        return [_row_of([drawn])]

    return menu


def choose_one(tap: Tap, choices: Sequence[tuple[Text, str]], placeholder: Text) -> Part:
    """Make a menu that takes one choice. Each choice is a label and a value."""

    def menu(language: Language) -> list[Json]:
        options = [{"label": language.say(label), "value": value} for label, value in choices]
        drawn = {
            "type": _MENU,
            "custom_id": tap.custom_id,
            "options": options,
            "placeholder": language.say(placeholder),
        }
        return [_row_of([drawn])]

    return menu
