"""A hint, and the strategy chart."""

import asyncio

from bot.advisor.strategy import Chart, Strategy
from bot.chat.kit.layout import Layout, panel, picture, small, text
from bot.chat.kit.markdown import dotted
from bot.chat.kit.replies import Attachment
from bot.engine.amounts import counted
from bot.engine.rules import Rules
from bot.words import odds as wording


def hint_message(hint: wording.Hint) -> Layout:
    (best, result), *others = hint.moves
    return panel(
        text(f"## {hint.best}", hint.situation),
        text(small(hint.measure), f"**{best}: {result}**", *(f"{move}: {result}" for move, result in others)),
        text(hint.risk),
    )


async def strategy_message(rules: Rules, decks: int, strategy: Strategy) -> tuple[Layout, Attachment]:
    chart = Attachment("strategy.png", await asyncio.to_thread(_draw, strategy.chart))
    layout = panel(
        text(
            "## Best moves",
            small(dotted(rules.title, counted(decks, "deck"))),
            "Your hand is the row, and the dealer's card the column.",
        ),
        picture(chart.filename, wording.chart_in_words(strategy.chart)),
        text(
            dotted(*(f"**{letter}**\u00a0{meaning}" for letter, meaning in wording.legend(strategy.chart))),
            small("A soft hand counts an ace as 11. This is for your first two cards; `/hint` knows any hand."),
        ),
    )
    return layout, chart


def _draw(chart: Chart) -> bytes:
    from bot.chat.pictures.chart import draw_chart

    return draw_chart(chart)
