"""People's names, made fit to be told apart."""

import re
import unicodedata

_BLANK_LETTERS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
_JOINERS = "\u200c\u200d\ufe0f"
"""Emojis and some scripts need these between their letters. They do nothing after a Latin letter or a space."""
_IDLE_JOINERS = re.compile(f"(?<![^\\x00-\\x7f])[{_JOINERS}]+")


def visible(name: str) -> str:
    """Without the characters that show nothing, or that reorder a line. Empty if nothing is left to see."""
    kept = "".join(
        letter
        for letter in unicodedata.normalize("NFC", name)
        if letter in _JOINERS or not (letter in _BLANK_LETTERS or unicodedata.category(letter) == "Cf")
    )
    words = " ".join(_IDLE_JOINERS.sub("", kept).split())
    return words if any(unicodedata.category(letter)[0] in "LNPS" for letter in words) else ""


def told_apart(name: str, username: str, user: int) -> str:
    """For someone who has a namesake. The view `named_players` does the same for stored players."""
    return f"{name} ({username or str(user)[-4:]})"
