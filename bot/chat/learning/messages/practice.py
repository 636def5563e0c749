"""These messages show a drill's questions, the verdict on each answer, and the summary at its end."""

from functools import partial

from bot.advisor.drill import Drill
from bot.advisor.hints import Hint
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import (
    BLUE,
    GOLD,
    GREEN,
    RED,
    Attachment,
    Button,
    Message,
    Part,
    Style,
    panel,
    picture,
    row,
    text,
)
from bot.chat.kit.markdown import dotted, heading, small, strong
from bot.chat.kit.taps import Tap
from bot.chat.pictures.felt.question import draw_question
from bot.chat.play.messages.table.buttons import move_style
from bot.engine.round.move_names import LABELS
from bot.engine.round.state import Move
from bot.language.phrases import Phrase, Text, capitalised, joined, phrase, term
from bot.preferences import Look
from bot.words import practice as wording
from bot.words.cards import spoken
from bot.words.hints import worded
from bot.words.odds import situation_name


class Answer(Tap, tag="answer"):
    """This tap answers one hand of a drill with a move. The hands are numbered from 0."""

    drill: str
    number: int
    move: Move


class NextHand(Tap, tag="next-hand"):
    drill: str


class NewDrill(Tap, tag="drill"):
    pass


def question_message(drill: Drill, look: Look, emojis: CardEmojis) -> Message:
    """Ask for the best move in the first hand that has not been answered."""
    number = len(drill.answers)
    moves = drill.position(number).offers
    buttons = row([Button(LABELS[move], Answer(drill.id, number, move), move_style(move)) for move in moves])
    return _with_the_hand(drill, number, look, emojis, phrase("What is the best move?"), buttons, BLUE)


def verdict_message(drill: Drill, tap: Answer, hint: Hint, look: Look, emojis: CardEmojis) -> Message:
    """Say whether the first answer to a hand was right, and why. A later tap on the same hand does not count."""
    answer = drill.answers[tap.number]
    repeated = answer is not tap.move and phrase("You had answered this hand already.")
    explanation = worded(hint, answer)
    words = joined("\n", repeated, strong(wording.verdict(hint, answer)), explanation.reason, small(explanation.thumb))
    buttons = row([Button(term("practice", "Next"), NextHand(drill.id), Style.primary)])
    colour = GREEN if answer is hint.advice.best else RED
    return _with_the_hand(drill, tap.number, look, emojis, words, buttons, colour)


def summary_message(drill: Drill, misses: list[Hint]) -> Message:
    lead_in, *hands = wording.to_work_on(misses)
    return panel(
        text(heading(wording.score(drill, misses)), lead_in),
        text(*hands),
        row([Button(phrase("Practise again"), NewDrill(), Style.primary)]),
        colour=GOLD,
    )


def _with_the_hand(
    drill: Drill, number: int, look: Look, emojis: CardEmojis, words: Phrase, buttons: Part, colour: int
) -> Message:
    """Show one of a drill's hands with these words and buttons, as a picture if the look is felt."""
    position = drill.position(number)
    caption = small(dotted(wording.progress(drill, number), drill.rules.called))
    name = capitalised(situation_name(position.situation))

    def in_words() -> Message:
        write = emojis.writer(look)
        hands = [_dealer(write((position.up,))), _you(write(position.cards))]
        if look is not Look.TEXT:
            hands = [heading(hand) for hand in hands]
        return panel(text(caption, *hands), text(name, words), buttons, colour=colour)

    if look is not Look.FELT:
        return in_words()
    file = Attachment("hand.png", partial(draw_question, position.cards, position.up), picture_bytes=6500)
    alt = joined(". ", _dealer(spoken((position.up,))), _you(spoken(position.cards)))
    return Message(
        [text(caption, name, words), picture(file, alt), buttons], [file], plainer=in_words, subject=drill.id
    )


def _dealer(cards: Text) -> Phrase:
    return phrase("Dealer: {cards}", cards=cards)


def _you(cards: Text) -> Phrase:
    return phrase("You: {cards}", cards=cards)
