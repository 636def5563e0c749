"""The one way of saying no."""

from collections.abc import Iterable


class Refused(Exception):
    """A request that changed nothing. Its text tells the person why, and what to do instead."""


def either(choices: Iterable[object]) -> str:
    """List choices as a sentence does: "a, b or c"."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def quoted(text: object) -> str:
    """Repeat what someone typed inside a refusal, cut short if it is long."""
    shown = repr(text).replace("`", "'")  # Backticks in a refusal mark the name of a command.
    return shown if len(shown) <= 40 else f"{shown[:39]}…"


def file_refusal(error: OSError) -> Refused:
    if isinstance(error, PermissionError):
        cure = "run Holecard as the user who owns it, or change its owner"
    else:
        cure = "check the path, and that its disk has room"
    return Refused(f"{error.filename or 'The output'} cannot be used ({error.strerror}): {cure}.")
