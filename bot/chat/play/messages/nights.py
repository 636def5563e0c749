"""This module words what is said of game nights, and defines the button that opens a home game."""

from collections.abc import Iterator, Sequence

from bot.chat.kit.layout import Button, Style
from bot.chat.kit.markdown import bold, dotted, names, strong, unbroken
from bot.chat.kit.taps import Tap
from bot.engine.table.view import Standing
from bot.language.phrases import Phrase, joined, phrase
from bot.league.nights import NightNews, NightsWon

NIGHTS_WON = phrase("🌙 Nights won")


class HomeGame(Tap, tag="home-game"):
    """This tap opens a table for friends who take turns to deal."""

    AS_A_COMMAND = True


HOME_GAME = Button(phrase("Home game"), HomeGame(), Style.secondary)


def night_lines(night: NightNews | None, standings: Sequence[Standing]) -> Iterator[Phrase]:
    """Yield a podium's lines about its game night. The night's winners are named only if they did not win the game."""
    if not night:
        return
    night_winners = [standing for standing in standings if standing.id in night.winners]
    game_winners = [standing for standing in standings if standing.rank == 1]
    if night_winners and night_winners != game_winners:
        yield phrase(
            "The night goes to {names}, the best of those who played five rounds.",
            names=names([winner.name for winner in night_winners]),
        )
    yield tally_in_brief(night.tally)


def tally_in_brief(tally: Sequence[NightsWon]) -> Phrase:
    """Say how many nights each person has won, on one line under a title."""
    counts = dotted(*(unbroken(bold(name), str(won)) for name, won in tally))
    return joined("\n", strong(NIGHTS_WON), counts)
