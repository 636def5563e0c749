"""What is said of game nights."""

from collections.abc import Iterator, Sequence

from bot.chat.kit.layout import Button, Style
from bot.chat.kit.markdown import bold, dotted, names, strong, unbroken
from bot.chat.kit.taps import Tap
from bot.engine.table.view import Standing
from bot.language.phrases import Phrase, joined, phrase
from bot.league.nights import Count, NightNews

NIGHTS_WON = phrase("🌙 Nights won")


class HomeGame(Tap, tag="home-game"):
    AS_A_COMMAND = True


HOME_GAME = Button(phrase("Home game"), HomeGame(), Style.secondary)


def night_lines(night: NightNews | None, standings: Sequence[Standing]) -> Iterator[Phrase]:
    """Yield a podium's lines about its night. Who won the night is said only if that is not the game's winner."""
    if not night:
        return
    winners = [one for one in standings if one.id in night.winners]
    if winners and winners != [one for one in standings if one.rank == 1]:
        yield phrase(
            "The night goes to {names}, the best of those who played five rounds.",
            names=names([one.name for one in winners]),
        )
    yield tally_in_brief(night.tally)


def tally_in_brief(tally: Sequence[Count]) -> Phrase:
    counts = dotted(*(unbroken(bold(name), str(won)) for name, won in tally))
    return joined("\n", strong(NIGHTS_WON), counts)
