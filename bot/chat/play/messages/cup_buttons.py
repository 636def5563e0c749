"""A cup's buttons, some of which stand on its tables."""

from enum import StrEnum, auto
from typing import Literal

from bot.chat.kit.layout import Button, Part, Style, row
from bot.chat.kit.taps import Tap
from bot.language.phrases import phrase, term


class CupAction(StrEnum):
    JOIN = auto()
    PLAY = auto()
    PLACE = auto()
    LEAVE = auto()
    WITHDRAW = auto()
    """Leaving one that is under way."""
    START = auto()
    CANCEL = auto()
    CONFIRM = auto()
    """Cancelling one that others are in."""


class CupTap(Tap, tag="cup"):
    cup: int
    action: CupAction


class Back(Tap, tag="back"):
    cup: int
    finalist: int | None = None
    """This is their place among the finalists, from 0. None stops backing anyone."""


class Remind(Tap, tag="remind"):
    wanted: Literal["yes", "no"]


_BUTTONS = {
    CupAction.JOIN: (term("a cup", "Join"), Style.success),
    CupAction.PLAY: (term("button", "Play"), Style.primary),
    CupAction.PLACE: (phrase("My place"), Style.secondary),
    CupAction.LEAVE: (term("a cup", "Leave"), Style.secondary),
    CupAction.WITHDRAW: (phrase("Leave the cup"), Style.danger),
    CupAction.START: (phrase("Start now"), Style.secondary),
    CupAction.CANCEL: (term("a cup", "Cancel"), Style.secondary),
    CupAction.CONFIRM: (phrase("Cancel the cup"), Style.danger),
}


def cup_button(cup: int, action: CupAction) -> Button:
    label, style = _BUTTONS[action]
    return Button(label, CupTap(cup, action), style)


def cup_buttons(cup: int, *actions: CupAction) -> Part:
    return row([cup_button(cup, action) for action in actions])
