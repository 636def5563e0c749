"""What the moves are called."""

from bot.engine.round.state import Move
from bot.phrases import Phrase, term

LABELS: dict[Move, Phrase] = {
    Move.HIT: term("move", "Hit"),
    Move.STAND: term("move", "Stand"),
    Move.DOUBLE: term("move", "Double"),
    Move.SPLIT: term("move", "Split"),
    Move.SURRENDER: term("move", "Surrender"),
    Move.INSURE: term("move", "Insure"),
    Move.DECLINE: term("move", "No insurance"),
    Move.TWIST: term("move", "Twist"),
    Move.STICK: term("move", "Stick"),
    Move.BUY: term("move", "Buy"),
    Move.STAKE: term("move", "Stake"),
}
IN_A_SENTENCE: dict[Move, Phrase] = {
    Move.HIT: term("move in a sentence", "hit"),
    Move.STAND: term("move in a sentence", "stand"),
    Move.DOUBLE: term("move in a sentence", "double"),
    Move.SPLIT: term("move in a sentence", "split"),
    Move.SURRENDER: term("move in a sentence", "surrender"),
    Move.INSURE: term("move in a sentence", "insure"),
    Move.DECLINE: term("move in a sentence", "decline insurance"),
    Move.TWIST: term("move in a sentence", "twist"),
    Move.STICK: term("move in a sentence", "stick"),
    Move.BUY: term("move in a sentence", "buy"),
    Move.STAKE: term("move in a sentence", "stake"),
}
