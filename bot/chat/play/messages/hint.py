"""A hint, and the coach's word after a mistake."""

from bot.advisor.hints import Hint
from bot.chat.kit.layout import GOLD, Message, panel, text
from bot.chat.kit.markdown import heading, small, strong
from bot.engine.round.state import Move
from bot.language.phrases import joined
from bot.words.hints import COMPARED, worded
from bot.words.odds import correction


def hint_message(given: Hint) -> Message:
    hint = worded(given)
    return panel(
        text(small(hint.situation), heading(hint.best), hint.reason),
        text(hint.thumb),
        text(small(COMPARED), *(small(joined(": ", *move)) for move in hint.others)),
    )


def coaching_message(given: Hint, made: Move) -> Message:
    hint = worded(given, made)
    return panel(
        text(
            strong(correction(given.position.situation, made, given.advice.best, given.exception)),
            hint.reason,
            small(hint.thumb),
        ),
        colour=GOLD,
    )
