"""Asking whether an admin wants a week's rounds off the boards, and saying what was done."""

from bot.chat.kit.layout import Button, Message, Style, panel, row, text
from bot.chat.kit.markdown import heading, small, when
from bot.chat.kit.taps import Tap
from bot.language.phrases import Phrase, phrase, plural, term
from bot.store.league.periods import Period
from bot.store.rounds.voids import EVERYONE

NOT_VOIDED = panel(text(phrase("Nothing was changed.")))


class Void(Tap, tag="void"):
    week: int
    """When it starts, so that the button does nothing to a later one."""
    user: int
    undo: int = 0


class CancelVoid(Tap, tag="no-void"):
    pass


def question_message(week: Period, user: int, results: int, last_chance: int, *, over: bool) -> Message:
    return panel(
        text(heading(phrase("Void last week?") if over else phrase("Void this week so far?")), _whose(user)),
        text(
            plural(
                "{count} result comes off the leaderboard, all time included.",
                "{count} results come off the leaderboard, all time included.",
                results,
            ),
            phrase("The rounds stay stored, and you can undo this until {when}.", when=when(last_chance, "f")),
            small(
                phrase("Its titles, the role and the announcement follow.")
                if over
                else phrase("Today's ranked rounds are not given back.")
            ),
        ),
        row(
            [
                Button(term("button", "Void"), Void(week.starts, user), Style.danger),
                Button(term("button", "Cancel"), CancelVoid()),
            ]
        ),
    )


def voided_message(week: Period, user: int, results: int) -> Message:
    return panel(
        text(
            plural("{count} result is off the leaderboard.", "{count} results are off the leaderboard.", results),
            _whose(user),
        ),
        row([Button(term("button", "Undo"), Void(week.starts, user, 1))]),
        text(small(phrase("The same command with `undo:True` also puts them back."))),
    )


def restored_message(user: int, results: int) -> Message:
    return panel(
        text(
            plural(
                "{count} result is back on the leaderboard.", "{count} results are back on the leaderboard.", results
            ),
            _whose(user),
        )
    )


def _whose(user: int) -> Phrase:
    return phrase("This is for everyone.") if user == EVERYONE else phrase("This is for {member}.", member=f"<@{user}>")
