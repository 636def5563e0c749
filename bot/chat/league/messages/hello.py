"""What the bot says when it is added to a server."""

from bot.chat.kit.layout import panel, row, text
from bot.chat.kit.markdown import small
from bot.chat.play.messages.play_alone import PLAY
from bot.language.phrases import phrase

HELLO = panel(
    text("## Holecard", phrase("Blackjack for counters, never money, with a champion every week.")),
    text(phrase("Tap **Play** for a table of your own, or type `/deal` to share one with the channel.")),
    row([PLAY]),
    text(small(phrase("`/help` lists the commands. Admins have `/settings`."))),
)
