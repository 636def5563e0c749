"""What is typed at a prompt, and the prompt that invites it."""

from collections.abc import Mapping

from rich.text import Text

from bot.engine.refusal import Refused, quoted
from bot.engine.round.move_names import LABELS
from bot.engine.round.state import Move

QUIT, HINT, CARDS, RULES, LEAVE = "quit", "hint", "cards", "rules", "leave"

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


def parse(line: str) -> tuple[str, int | None]:
    """A word and perhaps an amount, as in "d", "double 1" or "double=1". A bare number is a stake."""
    words = line.lower().replace("=", " ").replace("no insurance", "no").replace("my cards", "cards").split()
    amount = int(words.pop()) if words and words[-1].removeprefix("-").isdecimal() and len(words[-1]) < 10 else None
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
