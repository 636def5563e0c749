"""This module builds a hint, and what the coach says after a mistake."""

from typing import Literal

from bot.advisor.hints import Hint
from bot.chat.kit.layout import GOLD, Button, Message, note, panel, row, text
from bot.chat.kit.markdown import heading, small, strong
from bot.chat.kit.taps import Tap
from bot.engine.round.state import Move
from bot.language.phrases import joined, phrase, term
from bot.words.hints import COMPARED, worded
from bot.words.odds import correction


class KeepTheCoach(Tap, tag="coach"):
    """This tap switches the coach on, or off again."""

    wanted: Literal["yes", "no"] = "yes"


def coach_switched_message(*, is_on: bool) -> Message:
    if not is_on:
        return note(phrase("The coach is off."))
    undo = Button(term("button", "Undo"), KeepTheCoach("no"))
    return Message([text(phrase("The coach will tell you of each mistake.")), row([undo])])


def hint_message(given: Hint) -> Message:
    """Build a hint: the best move, the reason, a rule of thumb, and how the other moves compare."""
    hint = worded(given)
    return panel(
        text(small(hint.situation), heading(hint.best), hint.reason),
        text(hint.thumb),
        text(small(COMPARED), *(small(joined(": ", *move)) for move in hint.others)),
    )


def coaching_message(given: Hint, made: Move, *, unasked: bool = False) -> Message:
    """Say which move was better than the move `made`, and why. An `unasked` note offers to keep the coach on."""
    hint = worded(given, made)
    return panel(
        text(
            strong(correction(given.position.situation, made, given.advice.best, given.exception)),
            hint.reason,
            small(hint.thumb),
        ),
        row([Button(phrase("Keep the coach on"), KeepTheCoach())]) if unasked else None,
        colour=GOLD,
    )
