"""This module has the words about a cup."""

from collections.abc import Sequence

from bot.engine.cup.state import HEATS, Cup
from bot.engine.table.terms import CupPart
from bot.language.phrases import Phrase, Text, joined, phrase, plural, term

TITLE = phrase("🏆 The cup")
CALLED_OFF = phrase("The cup was called off.")


def heat(number: int) -> Phrase:
    return phrase("Heat {number} of {heats}", number=number, heats=HEATS)


def progress(part: CupPart, hand: int, hands: int) -> Phrase:
    """Say which part of a cup and which hand a table is at, such as "Heat 1 · hand 3 of 7"."""
    which_hand = phrase("hand {number} of {hands}", number=hand, hands=hands)
    if part.heat:
        return joined(" · ", phrase("Heat {number}", number=part.heat), which_hand)
    stage = term("of a cup", "Final") if part.has_heats else term("caption", "Cup")
    return joined(" · ", stage, phrase("the last hand") if hand == hands else which_hand)


def aim_of_the_heats(cup: Cup) -> Phrase:
    return phrase(
        "Seven hands a heat, at your own table. The {number} who win most over both heats reach the final.",
        number=cup.seats_in_the_final,
    )


def entrants(count: int) -> Phrase:
    return plural("{count} entrant", "{count} entrants", count)


def place(rank: int, cup: Cup) -> Phrase:
    return phrase("Your place: {rank} of {entrants}", rank=rank, entrants=len(cup.entrants))


def won_by(names: Text, winners: Sequence[object]) -> Phrase:
    """Say who has won a cup, or shares it. `names` is the winners' names, already joined."""
    if len(winners) == 1:
        return phrase("🏆 {name} wins the cup", name=names)
    return phrase("🏆 {names} share the cup", names=names)
