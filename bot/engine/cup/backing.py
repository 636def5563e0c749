"""Who may back a finalist, and until when. Nothing is staked."""

from bot.engine.cup.state import Cup, CupStage
from bot.engine.refusal import Refused
from bot.language.phrases import phrase

_CLOSING_HAND = 2
TOO_LATE = phrase("It is too late to back anyone: that ends when the second hand is dealt.")


def is_open(cup: Cup, hands_dealt: int) -> bool:
    return cup.stage is CupStage.FINAL and hands_dealt < _CLOSING_HAND


def check(cup: Cup, hands_dealt: int, backer: int, finalist: int | None) -> None:
    """Refuse someone who may not back the finalist given by their place in `cup.finalists`, or stop."""
    if not is_open(cup, hands_dealt):
        raise Refused(TOO_LATE)
    if finalist is None:
        return
    if cup.has_a_chance(backer):
        raise Refused(phrase("You are playing, so you cannot back anyone."))
    if finalist not in range(len(cup.finalists)) or cup.finalists[finalist].withdrawn:
        raise Refused(phrase("They have left the cup. Back someone else."))
