"""This module says who may back a finalist, and until when. Backing stakes nothing."""

from bot.engine.cup.state import Cup, CupStage
from bot.engine.refusal import Refused
from bot.language.phrases import phrase

_CLOSING_HAND = 2
TOO_LATE = phrase("It is too late to back anyone: that ends when the second hand is dealt.")


def is_open(cup: Cup, hands_dealt: int) -> bool:
    """Tell whether finalists can still be backed, given how many of the final's hands have been dealt."""
    return cup.stage is CupStage.FINAL and hands_dealt < _CLOSING_HAND


def check(cup: Cup, hands_dealt: int, backer: int, finalist: int | None) -> None:
    """Refuse someone who may not back a finalist, or may not stop backing.

    The finalist is given by their index in `cup.finalists`, and None means that the backer wants to stop.
    """
    if not is_open(cup, hands_dealt):
        raise Refused(TOO_LATE)
    if finalist is None:
        return
    if cup.has_a_chance(backer):
        raise Refused(phrase("You are playing, so you cannot back anyone."))
    if finalist not in range(len(cup.finalists)) or cup.finalists[finalist].withdrawn:
        raise Refused(phrase("They have left the cup. Back someone else."))
