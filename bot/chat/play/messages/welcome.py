"""This module builds the notes that explain a game to someone who is new to it."""

from bot.chat.kit.layout import Button, Message, note, panel, row, text
from bot.chat.kit.markdown import strong
from bot.chat.play.messages.onward import HELP, PRACTICE, OpenTopic, Topic
from bot.engine.table.terms import Terms
from bot.language.phrases import Phrase, joined, phrase, term
from bot.words.table import is_pontoon

DEALER_STAKES_NOTHING = note(
    phrase("You deal the next round, so you stake nothing. You win or pay the others' stakes.")
)


def welcome_message(terms: Terms, soft_total: int | None) -> Message:
    """Explain the game in a few lines. If the first hand is soft, `soft_total` is given and that is explained too."""
    rules = Button(term("button", "Rules"), OpenTopic(Topic.RULES))
    return panel(
        text(strong(phrase("New here?")), aim(terms), card_values(), moves(terms)),
        text(soft_total and _soft_hand(soft_total)),
        row([rules if is_pontoon(terms.rules) else PRACTICE, HELP]),
    )


def soft_hand_message(total: int) -> Message:
    return note(_soft_hand(total))


def _soft_hand(total: int) -> Phrase:
    return phrase(
        "💡 Your ace counts 1 or 11, so you have {low} or {high}. That is a **soft {high}**: "
        "one more card cannot take you over 21.",
        low=total - 10,
        high=total,
    )


def aim(terms: Terms) -> Phrase:
    if is_pontoon(terms.rules):
        return phrase("Get closer to 21 than the banker, without going over.")
    return phrase("Get closer to 21 than the dealer, without going over.")


def card_values() -> Phrase:
    return phrase("J, Q and K count 10, and an ace 1 or 11.")


def moves(terms: Terms) -> Phrase:
    """Explain the two main moves of a table's game, and the `Hint` button if the table has it."""
    if is_pontoon(terms.rules):
        return phrase("**Twist** takes a card and **Stick** keeps your hand.")
    hint = terms.hints and phrase("**Hint** says which is best.")
    return joined(" ", phrase("**Hit** takes a card, and **Stand** keeps your hand."), hint)
