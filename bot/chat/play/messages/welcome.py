"""The note that comes with someone's first game."""

from bot.chat.kit.layout import Message, panel, text
from bot.chat.kit.markdown import small, strong
from bot.engine.table.terms import Terms
from bot.language.phrases import joined, phrase
from bot.words.table import is_pontoon


def welcome_message(terms: Terms) -> Message:
    if is_pontoon(terms.rules):
        aim = phrase("Get closer to 21 than the banker, without going over.")
        buttons = phrase("**Twist** takes a card and **Stick** keeps your hand. `/rules` has the rest.")
    else:
        aim = phrase("Get closer to 21 than the dealer, without going over.")
        buttons = joined(
            " ",
            phrase("**Hit** takes a card, and **Stand** keeps your hand."),
            terms.hints and phrase("**Hint** says which is best."),
        )
    return panel(
        text(
            strong(phrase("New here?")),
            aim,
            buttons,
            small(phrase("`/practice` teaches blackjack, ten hands at a time.")),
        )
    )
