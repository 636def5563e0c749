"""A drill: its questions, their marks, and its end."""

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
    drill: str
    number: int
    move: Move


class NextHand(Tap, tag="next-hand"):
    drill: str


class NewDrill(Tap, tag="drill"):
    pass


def question_message(drill: Drill, look: Look, emojis: CardEmojis) -> Message:
    number = len(drill.answers)
    moves = drill.position(number).offers
    buttons = row([Button(LABELS[move], Answer(drill.id, number, move), move_style(move)) for move in moves])
    return _with_the_hand(drill, number, look, emojis, phrase("What is the best move?"), buttons, BLUE)


def verdict_message(drill: Drill, tap: Answer, given: Hint, look: Look, emojis: CardEmojis) -> Message:
    number, answer = tap.number, drill.answers[tap.number]
    hint, repeated = worded(given, answer), answer is not tap.move and phrase("You had answered this hand already.")
    words = joined("\n", repeated, strong(wording.verdict(given, answer)), hint.reason, small(hint.thumb))
    buttons = row([Button(term("practice", "Next"), NextHand(drill.id), Style.primary)])
    return _with_the_hand(drill, number, look, emojis, words, buttons, GREEN if answer is given.advice.best else RED)


def summary_message(drill: Drill, misses: list[Hint]) -> Message:
    first, *hands = wording.to_work_on(misses)
    return panel(
        text(heading(wording.score(drill, misses)), first),
        text(*hands),
        row([Button(phrase("Practise again"), NewDrill(), Style.primary)]),
        colour=GOLD,
    )


def _with_the_hand(
    drill: Drill, number: int, look: Look, emojis: CardEmojis, words: Phrase, buttons: Part, colour: int
) -> Message:
    position = drill.position(number)
    caption = small(dotted(wording.progress(drill, number), drill.rules.called))
    name = capitalised(situation_name(position.situation))

    def in_words() -> Message:
        write = emojis.writer(look)
        hands = [_dealer(write((position.up,))), _you(write(position.cards))]
        cards = text(caption, *(hands if look is Look.TEXT else map(heading, hands)))
        return panel(cards, text(name, words), buttons, colour=colour)

    if look is not Look.FELT:
        return in_words()
    file = Attachment("hand.png", partial(draw_question, position.cards, position.up), picture_bytes=6500)
    alt = joined(". ", _dealer(spoken((position.up,))), _you(spoken(position.cards)))
    return Message([text(caption, name, words), picture(file, alt), buttons], [file], in_words, drill.id)


def _dealer(cards: Text) -> Phrase:
    return phrase("Dealer: {cards}", cards=cards)


def _you(cards: Text) -> Phrase:
    return phrase("You: {cards}", cards=cards)
