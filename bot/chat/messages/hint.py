"""A hint."""

from bot.advisor.advice import Hint
from bot.chat.kit.layout import Message, panel, text
from bot.chat.kit.markdown import heading, small, strong
from bot.phrases import joined
from bot.words import odds


def hint_message(given: Hint) -> Message:
    hint = odds.hint(given)
    best, *others = (joined(": ", *move) for move in hint.moves)
    return panel(
        text(heading(hint.best), hint.situation), text(small(hint.measure), strong(best), *others), text(hint.risk)
    )
