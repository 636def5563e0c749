"""This module defines `Refused`, which is the project's only way of saying no."""

from enum import Enum, auto

from bot.language.phrases import ENGLISH, Text, phrase


class WayOut(Enum):
    """A way out is what a refused person can do instead. Each front end puts it in its own words."""

    OPEN_A_TABLE = auto()
    SIT_DOWN = auto()
    NEXT_ROUND = auto()
    JOIN = auto()
    JOIN_THEM = auto()
    CLOSE_FIRST = auto()
    ANOTHER_TABLE = auto()
    NEW_GAME = auto()
    NEW_GAME_LATER = auto()
    SHOW_THE_TABLE = auto()
    WAIT_YOUR_TURN = auto()
    TAP_AGAIN = auto()
    LEAVE = auto()
    ORDINARY_GAME = auto()
    ANOTHER_CUP = auto()
    CANCEL_THE_CUP = auto()


class Refused(Exception):
    """A refusal means that a request changed nothing. It tells the person why, and what to do instead."""

    def __init__(self, why: Text, way_out: WayOut | None = None) -> None:
        self.why = why
        self.way_out = way_out

    def __str__(self) -> str:
        return ENGLISH.say(self.why)


class OnABreak(Refused):
    """This refusal is for someone who is on a break from playing, which lasts until `ends`."""

    def __init__(self, ends: float) -> None:
        super().__init__(phrase("You are on a break, which nobody can end early."))
        self.ends = ends


def quoted(text: object) -> str:
    """Repeat what someone typed inside a refusal, cut short if it is long."""
    shown = repr(text).replace("`", "'")  # Backticks in a refusal mark the name of a command.
    return shown if len(shown) <= 40 else f"{shown[:39]}…"


def file_refusal(error: OSError) -> Refused:
    """Turn an error with a file into a refusal that suggests a cure."""
    if isinstance(error, PermissionError):
        cure = "run Holecard as the user who owns it, or change its owner"
    else:
        cure = "check the path, and that its disk has room"
    return Refused(f"{error.filename or 'The output'} cannot be used ({error.strerror}): {cure}.")
