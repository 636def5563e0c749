"""This module words a game's standings and its podium."""

from collections.abc import Iterator, Sequence

from bot.chat.kit.layout import Button, Message, Part, panel, row, text
from bot.chat.kit.markdown import bold, dotted, heading, name, names, small
from bot.chat.kit.taps import Tap
from bot.chat.play.messages.nights import night_lines, tally_in_brief
from bot.engine.amounts import whole
from bot.engine.rules import Rules
from bot.engine.table.view import Standing, TableView
from bot.language.phrases import Phrase, joined, percent, phrase, plural
from bot.league.counting import MAIN
from bot.league.news import ViewWithNews
from bot.league.nights import NightsWon
from bot.words import cup
from bot.words import table as wording

_MOST_SHOWN = 12
"""A podium lists this many players at most, so that it fits in one message with the fullest last round."""


class OpenBoard(Tap, tag="open-board"):
    """This tap is answered with a leaderboard, and leaves the tapped message as it is."""

    period: str
    board: str


LEADERBOARD = Button(phrase("Leaderboard"), OpenBoard("this week", MAIN))


def standings_message(view: TableView, *, with_the_week: bool = False, tally: Sequence[NightsWon] = ()) -> Message:
    """Build a game's standings, with any `tally` of game nights. `with_the_week` adds a `Leaderboard` button."""
    return panel(
        text(heading(phrase("Standings")), _subtitle(view)),
        text(*_lines(view, _MOST_SHOWN * 3)),
        text(tally_in_brief(tally)) if tally else None,
        row([LEADERBOARD] if with_the_week else []),
    )


def last_line(view: TableView) -> Phrase:
    """Say that a game which has no podium is over, or that it was a final which was called off."""
    cup_part = view.terms.cup
    if not cup_part:
        rules = view.terms.rules
        scores = [joined(" ", name(standing.name), wording.score(rules, standing.score)) for standing in view.standings]
        return small(dotted(phrase("Game over"), *scores, wording.progress(view)))
    if cup_part.heat:
        return small(phrase("Heat {number} is over for you", number=cup_part.heat))
    was_played = bool(view.rounds) or cup_part.has_heats
    has_a_winner = was_played and not all(standing.absent for standing in view.standings)
    return small(phrase("Game over")) if has_a_winner else cup.CALLED_OFF


def has_podium(view: TableView) -> bool:
    """Tell whether a game's own message ends with a podium. A cup's podium is a new message."""
    return len(view.standings) > 1 and not view.terms.cup


def podium(view: ViewWithNews) -> Iterator[Part]:
    """Yield the words of a podium: first its title, and then the scores, the sharpest players and any game night."""
    yield text(heading(_title(view)), _subtitle(view))
    yield text(*_lines(view, _MOST_SHOWN))
    if view.sharpest:
        yield text(sharpest_line(view.sharpest, view.sharpest_accuracy))
    yield text(*night_lines(view.night, view.standings))


def score_lines(standings: Sequence[Standing], rules: Rules) -> Iterator[Phrase]:
    """Yield a line for each player, with their rank, name and score. Only the first line names the score's unit."""
    for standing in standings:
        sign = "💤" if standing.absent else medal_or_number(standing.rank)
        score = wording.final_score if standing is standings[0] else wording.score
        yield joined(" ", len(standings) > 1 and sign, bold(standing.name), score(rules, standing.score))


def sharpest_line(people: Sequence[str], accuracy: float) -> Phrase:
    """Name the players who made the best move most often."""
    return phrase("🎯 Sharpest: {names}, {share} right", names=names(people), share=percent(accuracy))


def medal_or_number(rank: int) -> str:
    return wording.MEDALS.get(rank) or number(rank)


def number(rank: int) -> str:
    """Write a rank at a fixed width, so that the names after it line up."""
    return f"`{rank:>2}`"


def dealer_wins(view: TableView) -> bool:
    """Tell whether the bot has won a game of points, which it does only if it has scored and no player has."""
    return view.terms.rules.points and view.bot_score > 0 and view.standings[0].score == 0


def _title(view: TableView) -> Phrase:
    winners = [standing for standing in view.standings if standing.rank == 1]
    if dealer_wins(view):
        return phrase("The dealer wins")
    return phrase("{name} wins", name=bold(winners[0].name)) if len(winners) == 1 else phrase("A shared win")


def _subtitle(view: TableView) -> Phrase:
    field = cup.entrants(view.terms.cup.entrants) if view.terms.cup else None
    return small(dotted(field, view.terms.rules.called, wording.progress(view)))


def _lines(view: TableView, most: int) -> Iterator[Phrase]:
    """Yield the scores of the best `most` players, how many more there are, and any points that the dealer has."""
    rules = view.terms.rules
    if not view.standings:
        yield phrase("No round has been played.")
    yield from score_lines(view.standings[:most], rules)
    if len(view.standings) > most:
        yield small(plural("and {count} more", "and {count} more", len(view.standings) - most))
    if rules.points and view.bot_score:
        yield small(plural("The dealer has {count} point.", "The dealer has {count} points.", whole(view.bot_score)))
