"""These messages ask whether someone wants to be forgotten, and tell them that they have been."""

from typing import Literal

from bot.chat.kit.layout import Button, Message, Style, panel, row, text
from bot.chat.kit.markdown import heading, small, when
from bot.chat.kit.taps import Tap
from bot.chat.personal.messages.breaks import EVERYWHERE, HERE
from bot.language.phrases import Phrase, phrase, term
from bot.store.league.periods import Period

MONTH_FORFEITED = phrase("After `/forgetme`, you cannot win this month.")
KEPT = panel(text(phrase("Nothing was deleted.")))
UNKNOWN = panel(text(phrase("Neither your name nor your id is stored here, so no note is kept.")))


class ConfirmForgetting(Tap, tag="forget"):
    answer: Literal["yes", "everywhere", "no"]


def question_message(week: Period | None, *, removed: bool, on_a_break: bool) -> Message:
    """Ask whether someone wants to be forgotten, and say what would outlast that.

    `week` is the week that they would sit out, or None in their direct message.
    """
    return panel(
        text(
            heading(phrase("Be forgotten?")),
            phrase(
                "Your name and id are removed from rounds, leaderboards and titles, for good: here, or everywhere that "
                "this bot deals. A hand in play is played out and settled."
            ),
        ),
        text(
            _what_is_kept(week),
            week and MONTH_FORFEITED,
            small(phrase("The host's daily backups keep the old data until seven newer ones are made.")),
        ),
        text(
            removed
            and phrase(
                "An admin took you off the leaderboard. That lasts until they readmit you, under a hash of your id."
            )
        ),
        text(on_a_break and phrase("Your break goes on to its end, under a hash of your id.")),
        row(
            [
                Button(HERE, ConfirmForgetting("yes"), Style.danger),
                Button(EVERYWHERE, ConfirmForgetting("everywhere"), Style.danger),
                Button(term("button", "Cancel"), ConfirmForgetting("no")),
            ]
        ),
    )


def forgotten_message(week: Period | None, *, everywhere: bool, role_stuck: bool) -> Message:
    """Say that someone is forgotten. `role_stuck` adds that the champion's role could not be taken off them."""
    title = phrase("You are forgotten everywhere") if everywhere else phrase("You are forgotten")
    return panel(
        text(heading(title), _what_is_kept(week)),
        text(role_stuck and phrase("The bot may not take the champion role off you. Ask an admin to.")),
    )


def _what_is_kept(week: Period | None) -> Phrase:
    if week is None:
        return phrase(
            "This direct message's rounds, leaderboards and settings are deleted whole. "
            "Only a hash of your id is kept, so that no backup brings you back."
        )
    return phrase(
        "Only a hash of your id is kept, so that no backup brings you back. "
        "Until {when} it also keeps you off the leaderboard, so that nobody can wipe a bad week and start it again.",
        when=when(week.ends, "f"),
    )
