"""This message shows the strategy chart."""

from dataclasses import replace
from functools import partial

from bot.advisor.strategy import Chart
from bot.chat.kit.layout import Attachment, Message, panel, picture, text
from bot.chat.kit.markdown import dotted, heading, small, strong, unbroken
from bot.chat.pictures.chart import draw_chart
from bot.engine.rules import Rules
from bot.language.phrases import phrase
from bot.words import odds
from bot.words import table as wording


def strategy_message(rules: Rules, decks: int, chart: Chart) -> Message:
    """Show the chart as a picture, with a version in words for where pictures cannot be sent."""
    in_words = partial(_panel, rules, decks, chart, drawn=False)
    return replace(_panel(rules, decks, chart, drawn=True), plainer=in_words)


def _panel(rules: Rules, decks: int, chart: Chart, *, drawn: bool) -> Message:
    """Build the chart's message. How to read the picture is explained only if the chart is `drawn`."""
    file = Attachment("strategy.png", partial(draw_chart, chart), picture_bytes=16_000)
    legend = [unbroken(strong(odds.initials(code)), meaning) for code, meaning in odds.legend(chart)]
    return panel(
        text(
            heading(phrase("Best moves")),
            small(dotted(rules.called, wording.decks(decks))),
            drawn and phrase("Your hand is the row, and the dealer's card the column."),
        ),
        picture(file, odds.chart_in_words(chart)),
        text(
            drawn and dotted(*legend),
            small(phrase("A soft hand counts an ace as 11. This is for your first two cards; `/hint` knows any hand.")),
        ),
        files=[file],
    )
