"""This module carries out `holecard replay` and `holecard verify`, which read rounds in the round notation."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from bot import presets
from bot.engine.amounts import as_number
from bot.engine.proof import Proof
from bot.engine.refusal import Refused
from bot.engine.round import notation

LONGEST_LINE = 100_000
Json = dict[str, Any]


@dataclass
class _Tally:
    """A tally counts the lines that have been answered, and how many of those were refused."""

    lines: int = 0
    refused: int = 0


def replay(arguments: Namespace) -> int:
    """Settle each round of the input, and print its result. Return 1 if any round was refused, and otherwise 0."""
    tally = _answer_each(arguments.file, _settle)
    if not tally.lines:
        raise Refused("There are no rounds to replay: name a file of them, or run `holecard export | holecard replay`.")
    return 1 if tally.refused else 0


def verify(arguments: Namespace) -> int:
    """Check each round of the input against its seed. Return 1 if any round was refused, and otherwise 0."""
    nothing_piped = arguments.file is None and sys.stdin.isatty()
    tally = _Tally() if nothing_piped else _answer_each(arguments.file, _prove)
    if not tally.lines:
        raise Refused("There are no rounds to verify: name a file of them, or run `holecard export | holecard verify`.")
    return 1 if tally.refused else 0


def _prove(line: Json) -> Json:
    """Return the answer for a round whose cards follow from its seed, and refuse any other round."""
    written = _read_round(line)
    given = line.get("proof")
    if not (isinstance(given, dict) and _is_a_whole_proof(given)):
        raise Refused('The line has no "proof" with a fingerprint, a seed and a salt: use one from `holecard export`.')
    people = len(written.stakes) + written.human_dealer
    seed = given["seed"].strip().lower()
    salt = given["salt"].strip()
    proof = Proof(seed, salt, written.rules.decks_for(people))
    proof.check(written.cards, given["fingerprint"])
    notation.replay(written)  # Cards cut from the end would pass the proof, but leave the round unfinished.
    return {"verified": True, "fingerprint": proof.fingerprint, "cards": len(written.cards)}


def _is_a_whole_proof(given: Json) -> bool:
    parts = [given.get(key) for key in ("fingerprint", "seed", "salt")]
    return all(isinstance(part, str) and part.isascii() for part in parts)


def _settle(line: Json) -> Json:
    """Play a written round through, and return everyone's cards and what they won or lost."""
    round_ = notation.replay(_read_round(line))
    hands_by_spot = []
    for spot in round_.spots:
        hands_by_spot.append([{"cards": " ".join(hand.cards), "outcome": hand.outcome} for hand in spot.hands])
    return {
        "net": [as_number(net) for net in round_.nets],
        "dealer_net": as_number(round_.dealer_net),
        "dealer_cards": " ".join(round_.dealer),
        "hands": hands_by_spot,
    }


def _read_round(line: Json) -> notation.WrittenRound:
    if "rules" not in line:
        raise Refused(f'The line names no rules: add "rules": "{presets.DEFAULT}", or another preset.')
    return notation.read(presets.preset(line["rules"]), line)


def _answer_each(path: Path | None, answer: Callable[[Json], Json]) -> _Tally:
    """Print a line of JSON for each line of the input, which holds its answer or why it was refused."""
    tally = _Tally()
    with _open_input(path) as stream:
        for text in _lines(stream):
            tally.lines += 1
            try:
                result = answer(_decode(text))
            except Refused as refusal:
                tally.refused += 1
                result = {"refused": str(refusal)}
            print(json.dumps(result, ensure_ascii=False))
    return tally


def _open_input(path: Path | None) -> AbstractContextManager[TextIO]:
    """Open a file, or lend standard input if the path is None or "-"."""
    if path is None or path == Path("-"):
        return nullcontext(sys.stdin)
    return path.open(encoding="utf-8-sig", errors="replace")


def _lines(stream: TextIO) -> Iterator[str]:
    """Yield each line that is not blank. A line that is too long is cut to one character over the limit."""
    while text := stream.readline(LONGEST_LINE + 1):
        rest = text
        while rest and not rest.endswith("\n"):
            rest = stream.readline(LONGEST_LINE)
        if text.strip():
            yield text.rstrip("\n")


def _decode(text: str) -> Json:
    """Read a line as a JSON object, and refuse a line that is too long or holds anything else."""
    if len(text) > LONGEST_LINE:
        raise Refused(f"The line is longer than {LONGEST_LINE:,} characters: write one round a line.")
    try:
        line = json.loads(text.strip(), object_pairs_hook=notation.by_key)
    except (ValueError, RecursionError) as error:
        raise Refused(f"The line is not JSON ({str(error)[:80]}): write one object a line, in UTF-8.") from None
    if not isinstance(line, dict):
        raise Refused('The line is not a JSON object: write one such as {"rules": "home", ...}.')
    return line
