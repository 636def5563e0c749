"""This message is the standing board, which stays in a channel and is kept current."""

from bot.chat.kit.layout import GOLD, Button, Message, panel, row, text
from bot.chat.kit.markdown import heading, names, small, when
from bot.chat.kit.taps import Tap
from bot.chat.league.messages.announcement import winners
from bot.chat.league.messages.board import running_line, what_it_takes
from bot.chat.play.messages.play_alone import PLAY
from bot.engine.amounts import signed
from bot.language.phrases import Phrase, phrase
from bot.store.league.boards import Row
from bot.store.league.results import Overview


class MyRank(Tap, tag="my-rank"):
    pass


def next_cup(starts: float) -> Phrase:
    return phrase("🏆 Next cup: {when}", when=when(starts, "f"))


def standing_board_message(overview: Overview) -> Message:
    yesterday = overview.yesterday
    last_week = overview.last_week
    return panel(
        text(heading(phrase("This week")), small(phrase("Ends {when}", when=when(overview.week.ends, "f")))),
        text(
            *map(running_line, overview.top),
            not overview.top and phrase("Nobody has played yet. The lead is there to take."),
        ),
        text(
            _best_today(overview.best_today),
            yesterday and phrase("⭐ Yesterday: {winners}", winners=winners(yesterday)),
            last_week and phrase("👑 Last week: {winners}", winners=winners(last_week)),
            next_cup(overview.next_cup) if overview.next_cup else None,
        ),
        row([PLAY, Button(phrase("My rank"), MyRank())]),
        text(small(what_it_takes())),
        colour=GOLD,
    )


def _best_today(leaders: list[Row]) -> Phrase | None:
    if not leaders:
        return None
    who = names([entry.name for entry in leaders])
    return phrase("🔥 Best today: {names} {net}", names=who, net=signed(leaders[0].net))
