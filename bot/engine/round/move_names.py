"""This module names each move, both as a label and as a word in a sentence."""

from bot.engine.round.state import Move
from bot.language.phrases import Phrase, term

_NAMES: dict[Move, tuple[Phrase, Phrase]] = {
    Move.HIT: (term("move", "Hit"), term("move in a sentence", "hit")),
    Move.STAND: (term("move", "Stand"), term("move in a sentence", "stand")),
    Move.DOUBLE: (term("move", "Double"), term("move in a sentence", "double")),
    Move.SPLIT: (term("move", "Split"), term("move in a sentence", "split")),
    Move.SURRENDER: (term("move", "Surrender"), term("move in a sentence", "surrender")),
    Move.INSURE: (term("move", "Insure"), term("move in a sentence", "insure")),
    Move.DECLINE: (term("move", "No insurance"), term("move in a sentence", "decline insurance")),
    Move.TWIST: (term("move", "Twist"), term("move in a sentence", "twist")),
    Move.STICK: (term("move", "Stick"), term("move in a sentence", "stick")),
    Move.BUY: (term("move", "Buy"), term("move in a sentence", "buy")),
    Move.STAKE: (term("move", "Stake"), term("move in a sentence", "stake")),
}
LABELS = {move: label for move, (label, _) in _NAMES.items()}
IN_A_SENTENCE = {move: word for move, (_, word) in _NAMES.items()}
