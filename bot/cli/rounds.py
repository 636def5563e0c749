"""Commands that read the round notation."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TextIO

from bot import presets
from bot.engine.amounts import as_number
from bot.engine.proof import Proof
from bot.engine.refusal import Refused
from bot.engine.round import notation

LONGEST_LINE = 100_000
Json = dict[str, Any]


def replay(arguments: Namespace) -> int:
    accepted = _answer_each(arguments.file, _settle)
    if not accepted:
        raise Refused("There are no rounds to replay: name a file of them, or run `holecard export | holecard replay`.")
    return 1 if accepted[False] else 0


def verify(arguments: Namespace) -> int:
    nothing_piped = arguments.file is None and sys.stdin.isatty()
    if nothing_piped or not (accepted := _answer_each(arguments.file, _prove)):
        raise Refused("There are no rounds to verify: name a file of them, or run `holecard export | holecard verify`.")
    return 1 if accepted[False] else 0


def _prove(line: Json) -> Json:
    written, given = _read(line), line.get("proof")
    if not (
        isinstance(given, dict)
        and all(isinstance(given.get(key), str) and given[key].isascii() for key in ("fingerprint", "seed", "salt"))
    ):
        raise Refused('The line has no "proof" with a fingerprint, a seed and a salt: use one from `holecard export`.')
    people = len(written.stakes) + written.human_dealer
    proof = Proof(given["seed"].strip().lower(), given["salt"].strip(), written.rules.decks_for(people))
    proof.check(written.cards, given["fingerprint"])
    notation.replay(written)  # Cards cut from the end would pass the proof, but leave the round unfinished.
    return {"verified": True, "fingerprint": proof.fingerprint, "cards": len(written.cards)}


def _settle(line: Json) -> Json:
    round_ = notation.replay(_read(line))
    return {
        "net": [as_number(net) for net in round_.nets],
        "dealer_net": as_number(round_.dealer_net),
        "dealer_cards": " ".join(round_.dealer),
        "hands": [
            [{"cards": " ".join(hand.cards), "outcome": hand.outcome} for hand in spot.hands] for spot in round_.spots
        ],
    }


def _read(line: Json) -> notation.WrittenRound:
    if "rules" not in line:
        raise Refused(f'The line names no rules: add "rules": "{presets.DEFAULT}", or another preset.')
    return notation.read(presets.preset(line["rules"]), line)


def _answer_each(path: Path | None, answer: Callable[[Json], Json]) -> Counter[bool]:
    """Print one line for each that is read. Returns how many were accepted (True) and refused (False)."""
    accepted = Counter[bool]()
    from_file = path and path != Path("-") and path.open(encoding="utf-8-sig", errors="replace")
    with from_file or nullcontext(sys.stdin) as stream:
        for text in _lines(stream):
            try:
                result = answer(_decode(text))
            except Refused as refusal:
                result = {"refused": str(refusal)}
            accepted["refused" not in result] += 1
            print(json.dumps(result, ensure_ascii=False))
    return accepted


def _lines(stream: TextIO) -> Iterator[str]:
    """Those that are not blank. Of one that is too long, only enough to tell is kept."""
    while text := stream.readline(LONGEST_LINE + 1):
        rest = text
        while rest and not rest.endswith("\n"):
            rest = stream.readline(LONGEST_LINE)
        if text.strip():
            yield text.rstrip("\n")


def _decode(text: str) -> Json:
    if len(text) > LONGEST_LINE:
        raise Refused(f"The line is longer than {LONGEST_LINE:,} characters: write one round a line.")
    try:
        line = json.loads(text.strip(), object_pairs_hook=notation.by_key)
    except (ValueError, RecursionError) as error:
        raise Refused(f"The line is not JSON ({str(error)[:80]}): write one object a line, in UTF-8.") from None
    if not isinstance(line, dict):
        raise Refused('The line is not a JSON object: write one such as {"rules": "home", ...}.')
    return line
