"""What is typed at a prompt, and the prompt that invites it."""

import re
import sys
from collections.abc import Mapping

from rich.console import Console
from rich.text import Text

from bot.engine.amounts import Counters
from bot.engine.refusal import Refused, quoted
from bot.engine.round.move_names import LABELS
from bot.engine.round.state import Move

QUIT, HINT, CARDS, RULES, LEAVE = "quit", "hint", "cards", "rules", "leave"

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
_WORDS = {key: word for word, key in reversed(list(KEYS.items()))} | {
    "y": Move.INSURE, "yes": Move.INSURE, "insurance": Move.INSURE, "no": Move.DECLINE, "help": RULES, "exit": QUIT,
}  # fmt: skip


class Overlong(Refused):
    """It ends the sitting, since the rest of such a line may never end."""


def read_line(console: Console) -> str:
    """Raises EOFError at the end of the input."""
    if not (line := sys.stdin.readline(_LONGEST_LINE)):
        raise EOFError
    if not sys.stdin.isatty():  # Show piped answers, as a terminal would.
        console.print(line.strip()[:80])
    if len(line) == _LONGEST_LINE:
        raise Overlong(f"A line of {_LONGEST_LINE:,} characters or more is no move: type one of the choices a line.")
    return line


def parse(line: str) -> tuple[str, Counters | None]:
    """A word and perhaps an amount, as in "d", "double 1" or "double=1". A bare number is a stake."""
    words = line.lower().replace("=", " ").replace("no insurance", "no").replace("my cards", "cards").split()
    amount = Counters(int(words.pop())) if words and re.fullmatch(r"-?\d{1,9}", words[-1]) else None
    word = " ".join(words).removeprefix("/") or Move.STAKE
    word = _WORDS.get(word, word)
    if word in (Move.STAKE, "deal", "play"):
        return Move.STAKE, amount
    if word not in KEYS and word not in (RULES, LEAVE):
        raise Refused(f"{quoted(line.strip())} is not one of the choices. Type one of them, or rules, leave or quit.")
    return word, amount


def menu(words: list[str]) -> Text:
    """Such as "h Hit  s Stand"."""
    labels = {HINT: "Hint", CARDS: "My cards", QUIT: "Quit"}
    return Text("  ").join(
        Text.assemble((f"[{KEYS[word]}]", "bold cyan"), " ", labels.get(word) or str(LABELS[Move(word)]))
        for word in words
    )
