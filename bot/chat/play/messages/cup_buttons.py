"""This module defines a cup's buttons. It lives with the tables' messages, since some of the buttons go on tables."""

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
    """This confirms that someone is leaving a cup that is under way."""
    START = auto()
    CANCEL = auto()
    CONFIRM = auto()
    """This confirms the cancelling of a cup that others are in."""


class CupTap(Tap, tag="cup"):
    cup: int
    action: CupAction


class Back(Tap, tag="back"):
    """This tap backs one of a cup's finalists to win."""

    cup: int
    finalist: int | None = None
    """This is the finalist's place among the finalists, from 0. With None, the person stops backing anyone."""


class Remind(Tap, tag="remind"):
    """This tap asks for a mention before the next weekly cup, or takes that request back."""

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
    """Build a row with a button for each of these actions."""
    return row([cup_button(cup, action) for action in actions])
