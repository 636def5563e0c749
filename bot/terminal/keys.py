"""This module reads what is typed at a prompt, and writes the menu of keys that invites it."""

import re
import sys
from collections.abc import Mapping

from rich.console import Console
from rich.text import Text

from bot.engine.amounts import Counters
from bot.engine.refusal import Refused, quoted
from bot.engine.round.move_names import LABELS
from bot.engine.round.state import Move

# A player can type these words as well as the names of moves.
QUIT = "quit"
HINT = "hint"
CARDS = "cards"
RULES = "rules"
LEAVE = "leave"

_LONGEST_LINE = 10_000
KEYS: Mapping[str, str] = {
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.INSURE: "i",
    Move.DECLINE: "n",
    Move.TWIST: "t",
    Move.STICK: "s",
    Move.BUY: "b",
    HINT: "?",
    CARDS: "m",
    QUIT: "q",
}
_WORDS_BY_KEY = {key: word for word, key in reversed(list(KEYS.items()))}
"""Where two words share a key, as stand and stick do, the key means the first of them."""
_SYNONYMS: Mapping[str, str] = {
    "": Move.STAKE,
    "deal": Move.STAKE,
    "play": Move.STAKE,
    "y": Move.INSURE,
    "yes": Move.INSURE,
    "insurance": Move.INSURE,
    "no": Move.DECLINE,
    "help": RULES,
    "exit": QUIT,
}
_OTHER_LABELS = {HINT: "Hint", CARDS: "My cards", QUIT: "Quit"}


class Overlong(Refused):
    """This refusal of a very long line ends the program, since the rest of such a line may never end."""


def read_line(console: Console) -> str:
    """Read a line from standard input. Raise EOFError at the end of the input, and Overlong for a very long line."""
    line = sys.stdin.readline(_LONGEST_LINE)
    if not line:
        raise EOFError
    if not sys.stdin.isatty():  # Piped answers are shown, as a terminal would show typed ones.
        console.print(line.strip()[:80])
    if len(line) == _LONGEST_LINE:
        raise Overlong(f"A line of {_LONGEST_LINE:,} characters or more is no move: type one of the choices a line.")
    return line


def parse(line: str) -> tuple[str, Counters | None]:
    """Return the word that a line means and any amount after it, as in "d", "double 1" or "double=1".

    A bare number or an empty line is a stake. A line that means nothing is refused.
    """
    tidied = line.lower().replace("=", " ")
    tidied = tidied.replace("no insurance", "no").replace("my cards", "cards")
    parts = tidied.split()
    amount = None
    if parts and re.fullmatch(r"-?\d{1,9}", parts[-1]):
        amount = Counters(int(parts.pop()))
    typed = " ".join(parts).removeprefix("/")
    word = _WORDS_BY_KEY.get(typed) or _SYNONYMS.get(typed) or typed
    if word not in (*KEYS, Move.STAKE, RULES, LEAVE):
        raise Refused(f"{quoted(line.strip())} is not one of the choices. Type one of them, or rules, leave or quit.")
    return word, amount


def menu(words: list[str]) -> Text:
    """Return a line that offers each word with its key, such as "[h] Hit  [s] Stand"."""
    choices = []
    for word in words:
        label = _OTHER_LABELS.get(word) or str(LABELS[Move(word)])
        choices.append(Text.assemble((f"[{KEYS[word]}]", "bold cyan"), " ", label))
    return Text("  ").join(choices)
