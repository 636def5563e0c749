"""This module makes people's names fit to show and to tell apart."""

import re
import unicodedata

_BLANK_LETTERS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
_JOINERS = "\u200c\u200d\ufe0f"
"""Emojis and some scripts need joiners between their letters. A joiner does nothing after a Latin letter or a space."""
_IDLE_JOINERS = re.compile(f"(?<![^\\x00-\\x7f])[{_JOINERS}]+")


def visible(name: str) -> str:
    """Remove from a name the characters that show nothing or reorder a line. Return "" if nothing is left to see."""
    kept = "".join(filter(_is_kept, unicodedata.normalize("NFC", name)))
    words = _IDLE_JOINERS.sub("", kept).split()
    tidied = " ".join(words)
    return tidied if any(map(_shows_by_itself, tidied)) else ""


def told_apart(name: str, username: str, user: int) -> str:
    """Add a username, or else the end of an id, to the name of someone who has a namesake.

    The SQL view `named_players` does the same for stored players.
    """
    return f"{name} ({username or str(user)[-4:]})"


def _is_kept(character: str) -> bool:
    """Tell whether a character stays in a name. Blank letters and formatting characters go, except for joiners."""
    if character in _JOINERS:
        return True
    return character not in _BLANK_LETTERS and unicodedata.category(character) != "Cf"


def _shows_by_itself(character: str) -> bool:
    """Tell whether a character is a letter, a number, punctuation or a symbol."""
    return unicodedata.category(character)[0] in "LNPS"
