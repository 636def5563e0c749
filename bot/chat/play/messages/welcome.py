"""The note that comes with someone's first game."""

from bot.chat.kit.layout import Message, panel, text
from bot.chat.kit.markdown import small, strong
from bot.engine.table.terms import Terms
from bot.language.phrases import Phrase, joined, phrase
from bot.words.table import is_pontoon


def welcome_message(terms: Terms, *, can_type: bool) -> Message:
    practice = phrase("`/practice` teaches blackjack, ten hands at a time.")
    more = can_type and small(phrase("`/rules` has the rest.") if is_pontoon(terms.rules) else practice)
    return panel(text(strong(phrase("New here?")), aim(terms), card_values(), moves(terms), more))


def aim(terms: Terms) -> Phrase:
    if is_pontoon(terms.rules):
        return phrase("Get closer to 21 than the banker, without going over.")
    return phrase("Get closer to 21 than the dealer, without going over.")


def card_values() -> Phrase:
    return phrase("J, Q and K count 10, and an ace 1 or 11.")


def moves(terms: Terms) -> Phrase:
    if is_pontoon(terms.rules):
        return phrase("**Twist** takes a card and **Stick** keeps your hand.")
    hint = terms.hints and phrase("**Hint** says which is best.")
    return joined(" ", phrase("**Hit** takes a card, and **Stand** keeps your hand."), hint)
