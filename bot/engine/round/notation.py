"""This module writes a round down in notation, and plays it again from that. See docs/notation.md."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, NamedTuple

from bot.engine.amounts import MOST_COUNTERS, Counters, Halves, whole
from bot.engine.cards import Cards, parse_card
from bot.engine.refusal import Refused, quoted
from bot.engine.round import referee
from bot.engine.round.state import BANKER, Decision, Manner, Move, Round
from bot.engine.rules import MOST_SEATS, OPTIONS, Rules, Setting, read_options
from bot.engine.shoe import Shoe
from bot.language.phrases import either

_MOVE = re.compile(r"(?:(?P<seat>[0-9]{1,3}|b):)?(?P<move>[a-z]+)(?:=(?P<amount>[0-9]{1,9}))?")
_NUMBER = re.compile(r"\s*[0-9]{1,9}\s*")
# A stake made in mid-round is written in `stakes`, like any other.
_MOVES = {move.value: move for move in Move if move is not Move.STAKE}
_KEYS = ("rules", "set", "stakes", "cards", "moves", "dealer", "proof")
_ONLY_EXPORTED = ("net", "dealer_net", "dealt_at", "ranked")
"""An export adds these keys, which could otherwise be taken for misspellings."""
_MANNERS = {manner[0]: manner for manner in Manner}


class WrittenMove(NamedTuple):
    spot: int | None
    """The spot is None if the move names no seat, and then the move goes to the first spot that is deciding."""
    move: Move
    amount: Counters | None


@dataclass(frozen=True, slots=True)
class WrittenRound:
    rules: Rules
    stakes: tuple[Counters, ...]
    cards: Cards
    moves: tuple[WrittenMove, ...]
    human_dealer: bool = False
    piles: tuple[Halves, ...] | None = None


def by_key(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object from its pairs, with its keys in lower case. Refuse a key that is given two values."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        first_given = found.setdefault(key.strip().lower(), value)
        if first_given is not value:
            raise Refused(f"The key {quoted(key)} is given twice: keep one.")
    return found


def read(rules: Rules, line: Mapping[str, Any]) -> WrittenRound:
    """Read a decoded line as a round, or refuse it. The caller has looked up the line's `rules`."""
    _refuse_slips(line)
    options = {} if line.get("set") is None else line["set"]
    if not isinstance(options, dict):
        raise Refused('"set" must be an object, such as {"surrender": true}.')
    moves = read_moves(_text(line, "moves", "hit stand", missing=""))
    chosen_rules = rules.with_options(read_options(options.items()))
    stakes = _read_stakes(rules, line.get("stakes"))
    cards = tuple(map(parse_card, _words(_text(line, "cards", "As Td 7h 9c"))))
    human_dealer = line.get("dealer") is not None or any(move.spot == BANKER for move in moves)
    return WrittenRound(chosen_rules, stakes, cards, moves, human_dealer)


def read_moves(text: str) -> tuple[WrittenMove, ...]:
    return tuple(map(_read_move, _words(text)))


def replay(written: WrittenRound) -> Round:
    """Play a written round to its end, and return the finished round."""
    *_, finished = steps(written)
    return finished


def steps(written: WrittenRound) -> Iterator[Round]:
    """Yield the round as it stood before each move, and then finished. Refuse a round that is illegal or unfinished."""
    game = referee.game_of(written.rules)
    shoe = Shoe(written=written.cards)
    round_ = referee.deal(written.rules, shoe, written.stakes, written.piles, human_dealer=written.human_dealer)
    for move_number, (spot, move, amount) in enumerate(written.moves, 1):
        yield round_
        deciding = game.deciding(round_)
        if not deciding:
            raise Refused(f"The round is over before move {move_number} ({move}): remove the moves from there on.")
        if spot is not None and spot not in deciding:
            raise Refused(f"Move {move_number} ({move}): the decision belongs to {either(map(_seat_name, deciding))}.")
        try:
            round_ = referee.decide(round_, deciding[0] if spot is None else spot, move, amount)
        except Refused as refusal:
            raise Refused(f"Move {move_number} ({move}): {refusal}") from None
    if not round_.over:
        raise Refused(f"The moves run out while {_seat_name(game.deciding(round_)[0])} has a decision to make.")
    yield round_


def stakes_of(round_: Round) -> list[Counters]:
    """Return each spot's first stake, without any double, buy or split."""
    return [whole(spot.hands[0].stake) for spot in round_.spots]


def options_of(round_: Round) -> dict[str, Setting]:
    """Return every option of the round's game, with the number of decks that was really used."""
    rules = replace(round_.rules, decks=round_.shoe.decks)
    return {option: getattr(rules, option) for option in referee.game_of(rules).TRAITS.options}


def write_moves(round_: Round) -> str:
    return " ".join(_write_move(round_, decision) for decision in _written_decisions(round_))


def write_manners(round_: Round) -> str:
    """Write how each written move came to be made, as the first letter of its `Manner`."""
    return "".join(decision.manner[0] for decision in _written_decisions(round_))


def read_manners(letters: str) -> list[Manner]:
    return [_MANNERS[letter] for letter in letters]


def _refuse_slips(line: Mapping[str, Any]) -> None:
    """Refuse an unknown key that looks like an option or a misspelling, since ignoring it would change the result.

    Any other unknown key is the writer's own, and is passed over.
    """
    for key, value in line.items():
        if key in _KEYS + _ONLY_EXPORTED:
            continue
        inner_keys = list(value) if isinstance(value, dict) else []
        as_options = read_options((name, None) for name in (key, *inner_keys))
        if OPTIONS.keys() & as_options:
            raise Refused(f'The key {quoted(key)} is not read: put options under "set", as in "set": {{"decks": 2}}.')
        missing_keys = [known for known in _KEYS if known not in line]
        meant = get_close_matches(key, missing_keys, n=1, cutoff=0.75)
        if meant:
            raise Refused(f'The key {quoted(key)} is not read: write "{meant[0]}", or leave it out.')


def _written_decisions(round_: Round) -> Sequence[Decision]:
    return [decision for decision in round_.decisions if decision.move is not Move.STAKE]


def _write_move(round_: Round, decision: Decision) -> str:
    """Write a move as in "2:double=1". A lone player's seat is left out, and so is the amount of a full double."""
    if decision.spot == BANKER:
        seat = "B:"
    elif len(round_.spots) > 1:
        seat = f"{decision.spot + 1}:"
    else:
        seat = ""
    full_double = decision.move is Move.DOUBLE and decision.amount == stakes_of(round_)[decision.spot]
    amount = f"={decision.amount}" if decision.amount and not full_double else ""
    return f"{seat}{decision.move}{amount}"


def _read_move(word: str) -> WrittenMove:
    found = _MOVE.fullmatch(word.lower())
    if not found or found["move"] not in _MOVES:
        raise Refused(f"{quoted(word)} is not a move: write {either(_MOVES)}, as in 2:hit or double=1.")
    amount = None if found["amount"] is None else Counters(int(found["amount"]))
    return WrittenMove(_read_spot(found["seat"], word), _MOVES[found["move"]], amount)


def _read_spot(seat: str | None, word: str) -> int | None:
    """Return the spot of the seat that a move names, if it names any. `word` is the whole move, for a refusal."""
    if seat is None:
        return None
    if seat == "b":
        return BANKER
    if int(seat) < 1:
        raise Refused(f"{quoted(word)} names no seat: seats are counted from 1.")
    return int(seat) - 1


def _read_stakes(rules: Rules, stakes: object) -> tuple[Counters, ...]:
    if not isinstance(stakes, list) or not 1 <= len(stakes) <= MOST_SEATS:
        raise Refused(f'"stakes" must list one number a seat, for 1 to {MOST_SEATS} seats, such as [2, 1].')
    return tuple(_read_stake(rules, stake) for stake in stakes)


def _read_stake(rules: Rules, stake: Any) -> Counters:
    """Read a whole number of counters, which may be in quotes. Refuse a stake that the rules do not allow."""
    if isinstance(stake, str) and _NUMBER.fullmatch(stake):
        stake = int(stake)
    least, most = (0, 0) if rules.points else (1, MOST_COUNTERS)
    if type(stake) not in (int, float) or not least <= stake <= most or stake % 1:
        allowed = f"0 in {rules.name}" if rules.points else f"a whole number from 1 to {most:,}"
        raise Refused(f"{quoted(stake)} is not a stake: write {allowed}.")
    return Counters(int(stake))


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _text(line: Mapping[str, Any], key: str, example: str, missing: str | None = None) -> str:
    """Return the text under a key, or `missing` if the key is absent. Refuse anything but text, with an example."""
    text = line.get(key, missing)
    if not isinstance(text, str):
        raise Refused(f'"{key}" must be text, such as "{example}".')
    return text


def _seat_name(spot: int) -> str:
    return "the banker" if spot == BANKER else f"seat {spot + 1}"
