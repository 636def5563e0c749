"""The board that stands in a channel and is kept current."""

from bot.chat.kit.layout import GOLD, Button, Message, panel, row, text
from bot.chat.kit.markdown import heading, names, small, when
from bot.chat.kit.taps import Tap
from bot.chat.league.messages.board import WHAT_IT_TAKES, running_line
from bot.chat.play.messages.play_alone import PLAY
from bot.engine.amounts import signed
from bot.language.phrases import phrase
from bot.store.league.results import Overview


class MyRank(Tap, tag="my-rank"):
    pass


def standing_board_message(overview: Overview) -> Message:
    best, last = overview.best_today, overview.last_title
    return panel(
        text(heading(phrase("This week")), small(phrase("Ends {when}", when=when(overview.week.ends, "f")))),
        text(
            *map(running_line, overview.top),
            not overview.top and phrase("Nobody has played yet. The lead is there to take."),
        ),
        text(
            best and phrase("🔥 Best today: {names} {net}", names=names(best.names), net=signed(best.amount)),
            last
            and phrase("👑 Last week: {names} {net}", names=names(list(last.champions.values())), net=signed(last.net)),
        ),
        row([PLAY, Button(phrase("My rank"), MyRank())]),
        text(small(WHAT_IT_TAKES)),
        colour=GOLD,
    )
