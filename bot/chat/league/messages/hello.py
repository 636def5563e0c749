"""This message is what the bot says when it is added to a server."""

from bot.chat.kit.layout import Button, Style, panel, row, text
from bot.chat.kit.markdown import small
from bot.chat.kit.taps import Tap
from bot.chat.play.messages.nights import HOME_GAME
from bot.chat.play.messages.onward import HELP
from bot.chat.play.messages.play_alone import PLAY
from bot.language.phrases import phrase


class SetUpHere(Tap, tag="set-up"):
    pass


SET_UP = Button(phrase("Set up here"), SetUpHere(), Style.success)
HELLO = panel(
    text("## Holecard", phrase("Blackjack for counters, never money, with a champion every week.")),
    text(
        phrase("Tap **Play** for a table of your own, or type `/deal` to share one with the channel."),
        phrase("**Home game** opens a table for friends, who take turns to deal."),
    ),
    row([PLAY, HOME_GAME, HELP], [SET_UP]),
    text(small(phrase("An admin's **Set up here** keeps the leaderboard in this channel."))),
)
