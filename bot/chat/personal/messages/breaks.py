"""Asking whether someone wants a break, and telling them that it has begun."""

from bot.chat.kit.layout import Button, Message, Style, panel, row, text
from bot.chat.kit.markdown import heading, small
from bot.chat.kit.taps import Tap
from bot.chat.play.messages.refusal import play_again_on
from bot.language.phrases import phrase, plural, term

NOT_TAKEN = panel(text(phrase("Nothing was changed.")))


class ConfirmBreak(Tap, tag="break"):
    days: int
    """0 calls it off."""


def question_message(days: int) -> Message:
    return panel(
        text(
            heading(plural("Take a break for {count} day?", "Take a break for {count} days?", days)),
            phrase(
                "You will not be able to play in this server. **Nobody can end it early:** not you, not an admin, "
                "and not `/forgetme`."
            ),
        ),
        text(small(phrase("A hand in play is played out and settled. Your results stay on the boards."))),
        row(
            [
                Button(phrase("Take a break"), ConfirmBreak(days), Style.danger),
                Button(term("button", "Cancel"), ConfirmBreak(0)),
            ]
        ),
    )


def begun_message(ends: float) -> Message:
    return panel(text(heading(phrase("Enjoy your break")), play_again_on(ends)))
