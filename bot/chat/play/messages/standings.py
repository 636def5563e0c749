"""A game's standings, and its podium."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.chat.kit.layout import Button, Message, Part, panel, row, text
from bot.chat.kit.markdown import bold, dotted, heading, name, names, small
from bot.chat.kit.taps import Tap
from bot.engine.amounts import whole
from bot.engine.rules import MOST_SEATS
from bot.engine.table.view import TableView
from bot.language.phrases import Phrase, joined, percent, phrase, plural
from bot.league.counting import MAIN
from bot.words import cup
from bot.words import table as wording

_MOST_SHOWN = 12
"""So that a podium fits in one message with the fullest last round."""


class OpenBoard(Tap, tag="open-board"):
    """Answers with a board, and leaves its own message alone."""

    period: str
    board: str


LEADERBOARD = Button(phrase("Leaderboard"), OpenBoard("this week", MAIN))


def standings_message(view: TableView, *, with_the_week: bool = False) -> Message:
    return panel(
        text(heading(phrase("Standings")), _subtitle(view)),
        text(*_lines(view, _MOST_SHOWN * 3)),
        row([LEADERBOARD] * with_the_week),
    )


def last_line(view: TableView) -> Phrase:
    """The end of a game in which nobody had a rival."""
    if part := view.terms.cup:
        return small(phrase("Heat {number} is over for you", number=part.heat)) if part.heat else cup.CALLED_OFF
    result = [joined(" ", name(only.name), wording.score(view.terms.rules, only.score)) for only in view.standings]
    return small(dotted(phrase("Game over"), *result, wording.progress(view)))


def has_podium(view: TableView) -> bool:
    """Tell whether a game has a winner to show. A cup has none if it had no hand, or no finalist played enough."""
    if view.terms.cup and view.terms.is_final:
        was_played = bool(view.rounds) or view.terms.cup.has_heats
        return was_played and not all(one.absent for one in view.standings)
    return len(view.standings) > 1


def podium(view: TableView) -> Iterator[Part]:
    yield text(heading(_title(view)), _subtitle(view))
    yield text(*_lines(view, _MOST_SHOWN))
    present = [one for one in view.standings if not one.absent]
    if any(one.score == below.score and one.rank < below.rank for one, below in pairwise(present[:4])):
        yield text(small(phrase("A tie goes to whoever qualified higher.")))
    if any(one.absent for one in view.standings):
        yield text(small(phrase("💤 missed more than half of the hands, and so cannot win.")))
    if view.sharpest:
        yield text(sharpest_line(view.sharpest, view.sharpest_accuracy))


def sharpest_line(people: Sequence[str], accuracy: float) -> Phrase:
    return phrase("🎯 Sharpest: {names}, {share} right", names=names(people), share=percent(accuracy))


def medal_or_number(rank: int) -> str:
    return wording.MEDALS.get(rank) or number(rank)


def number(rank: int) -> str:
    return f"`{rank:>2}`"


def dealer_wins(view: TableView) -> bool:
    return view.terms.rules.points and view.bot_score > view.standings[0].score == 0


def _title(view: TableView) -> Phrase:
    winners = [standing for standing in view.standings if standing.rank == 1]
    if view.terms.cup:
        return cup.won_by(names([one.name for one in winners], MOST_SEATS), winners)
    if dealer_wins(view):
        return phrase("The dealer wins")
    return phrase("{name} wins", name=bold(winners[0].name)) if len(winners) == 1 else phrase("A shared win")


def _subtitle(view: TableView) -> Phrase:
    field = cup.entrants(view.terms.cup.entrants) if view.terms.cup else None
    return small(dotted(field, view.terms.rules.called, wording.progress(view)))


def _lines(view: TableView, most: int) -> Iterator[Phrase]:
    rules = view.terms.rules
    if not view.standings:
        yield phrase("No round has been played.")
    for standing in view.standings[:most]:
        yield joined(
            " ",
            len(view.standings) > 1 and ("💤" if standing.absent else medal_or_number(standing.rank)),
            bold(standing.name),
            (wording.final_score if standing is view.standings[0] else wording.score)(rules, standing.score),
        )
    if len(view.standings) > most:
        yield small(plural("and {count} more", "and {count} more", len(view.standings) - most))
    if rules.points and view.bot_score:
        yield small(plural("The dealer has {count} point.", "The dealer has {count} points.", whole(view.bot_score)))
