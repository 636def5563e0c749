"""This module has what a drill says, in Discord and in the terminal."""

from bot.advisor.drill import Drill
from bot.advisor.hints import Hint
from bot.engine.round.move_names import IN_A_SENTENCE
from bot.engine.round.state import Move
from bot.language.phrases import Phrase, capitalised, joined, phrase
from bot.words.odds import situation_name


def progress(drill: Drill, number: int) -> Phrase:
    """Say which of a drill's hands is being asked. `number` counts from 0."""
    return phrase("Practice: hand {number} of {hands}", number=number + 1, hands=len(drill.questions))


def verdict(hint: Hint, answer: Move) -> Phrase:
    """Say whether an answer was right, and name the best move."""
    if answer is hint.advice.best:
        return phrase("✅ Right: {move}", move=IN_A_SENTENCE[answer])
    return phrase(
        "❌ You chose {made}. The best move: {best}", made=IN_A_SENTENCE[answer], best=IN_A_SENTENCE[hint.advice.best]
    )


def score(drill: Drill, misses: list[Hint]) -> Phrase:
    return phrase("{right} of {hands} right", right=len(drill.answers) - len(misses), hands=len(drill.answers))


def to_work_on(misses: list[Hint]) -> list[Phrase]:
    """Return the lines that end a drill: each missed hand with its best move, or praise if there were none."""
    if not misses:
        return [phrase("All correct this time. Come back tomorrow, to make it stick.")]
    heading = phrase("Work on these. They come back until you get them right on three separate days:")
    return [heading, *map(_hand_and_best_move, misses)]


def _hand_and_best_move(miss: Hint) -> Phrase:
    hand = capitalised(situation_name(miss.position.situation, miss.exception))
    return joined(": ", hand, IN_A_SENTENCE[miss.advice.best])
