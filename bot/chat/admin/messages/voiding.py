"""These messages ask an admin whether to void a week's rounds or a cup's title, and say what was done."""

from bot.chat.kit.layout import Button, Message, Part, Style, panel, row, text
from bot.chat.kit.markdown import heading, small, when
from bot.chat.kit.taps import Tap
from bot.chat.league.messages.champions import cup_title
from bot.language.phrases import Phrase, phrase, plural, term
from bot.store.cups.titles import CupTitle
from bot.store.league.periods import Period
from bot.store.rounds.voids import EVERYONE

NOT_VOIDED = panel(text(phrase("Nothing was changed.")))


class Void(Tap, tag="void"):
    """This tap voids a week's rounds, or with `undo` puts them back."""

    week: int
    """The week is given by its start, so that an old button does nothing to a later week."""
    user: int
    """This is the member whose rounds are meant, or `EVERYONE`."""
    undo: int = 0


class VoidCup(Tap, tag="void-cup"):
    """This tap voids a cup's title, or with `undo` puts it back."""

    cup: int
    undo: int = 0


class CancelVoid(Tap, tag="no-void"):
    pass


def question_message(week: Period, user: int, results: int, last_chance: int, *, over: bool) -> Message:
    """Ask whether to void so many results of a week. `over` says that the week has ended."""
    if over:
        question = phrase("Void last week?")
        consequence = phrase("Its titles, the role and the announcement follow.")
    else:
        question = phrase("Void this week so far?")
        consequence = phrase("Today's ranked rounds are not given back.")
    return panel(
        text(heading(question), _whose(user)),
        text(
            plural(
                "{count} result comes off the leaderboard, all time included.",
                "{count} results come off the leaderboard, all time included.",
                results,
            ),
            phrase("The rounds stay stored, and you can undo this until {when}.", when=when(last_chance, "f")),
            small(consequence),
        ),
        _void_or_cancel(Void(week.starts, user)),
    )


def voided_message(week: Period, user: int, results: int) -> Message:
    return panel(
        text(
            plural("{count} result is off the leaderboard.", "{count} results are off the leaderboard.", results),
            _whose(user),
        ),
        row([Button(term("button", "Undo"), Void(week.starts, user, undo=1))]),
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


def cup_question_message(title: CupTitle) -> Message:
    return panel(
        text(heading(phrase("Void this cup's title?")), cup_title(title)),
        text(phrase("Nobody else gets it, and you can undo this at any time.")),
        _void_or_cancel(VoidCup(title.cup)),
    )


def cup_voided_message(title: CupTitle, *, void: bool) -> Message:
    """Say that a cup's title is void and offer to undo that, or say that the title is back."""
    if not void:
        return panel(text(phrase("This title is back in the hall of fame."), cup_title(title)))
    later = phrase("The same command with `undo:True` also puts it back.")
    undo = Button(term("button", "Undo"), VoidCup(title.cup, undo=1))
    return panel(text(phrase("This title is void."), cup_title(title)), row([undo]), text(small(later)))


def _void_or_cancel(void: Tap) -> Part:
    return row([Button(term("button", "Void"), void, Style.danger), Button(term("button", "Cancel"), CancelVoid())])


def _whose(user: int) -> Phrase:
    """Say whose rounds a void is for."""
    return phrase("This is for everyone.") if user == EVERYONE else phrase("This is for {member}.", member=f"<@{user}>")
