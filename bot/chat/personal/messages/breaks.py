"""These messages ask whether someone wants a break, and tell them that it has begun."""

from bot.chat.kit.layout import Button, Message, Style, panel, row, text
from bot.chat.kit.markdown import heading, small
from bot.chat.kit.taps import Tap
from bot.chat.play.messages.refusal import play_again_on
from bot.language.phrases import phrase, plural, term

HERE = term("button", "Here")
EVERYWHERE = term("button", "Everywhere")
NOT_TAKEN = panel(text(phrase("Nothing was changed.")))


class ConfirmBreak(Tap, tag="break"):
    days: int
    """The `Cancel` button has 0 days, which means no break."""
    everywhere: int = 0


def question_message(days: int) -> Message:
    return panel(
        text(
            heading(plural("Take a break for {count} day?", "Take a break for {count} days?", days)),
            phrase(
                "You will not be able to play here, or if you choose, anywhere that this bot deals. "
                "**Nobody can end it early:** not you, not an admin, and not `/forgetme`."
            ),
        ),
        text(small(phrase("A hand in play is played out and settled. Your results stay on the leaderboard."))),
        row(
            [
                Button(HERE, ConfirmBreak(days), Style.danger),
                Button(EVERYWHERE, ConfirmBreak(days, everywhere=1), Style.danger),
                Button(term("button", "Cancel"), ConfirmBreak(0)),
            ]
        ),
    )


def begun_message(ends: float, *, everywhere: bool) -> Message:
    where = everywhere and small(phrase("It holds everywhere that this bot deals."))
    return panel(text(heading(phrase("Enjoy your break")), play_again_on(ends), where))
