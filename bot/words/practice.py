"""What a drill says, in Discord and in the terminal."""

from bot.advisor.drill import Drill
from bot.advisor.hints import Hint
from bot.engine.round.move_names import IN_A_SENTENCE
from bot.engine.round.state import Move
from bot.language.phrases import Phrase, capitalised, joined, phrase
from bot.words.odds import situation_name


def progress(drill: Drill, number: int) -> Phrase:
    return phrase("Practice: hand {number} of {hands}", number=number + 1, hands=len(drill.questions))


def verdict(hint: Hint, answer: Move) -> Phrase:
    if answer is hint.advice.best:
        return phrase("✅ Right: {move}", move=IN_A_SENTENCE[answer])
    return phrase(
        "❌ You chose {made}. The best move: {best}", made=IN_A_SENTENCE[answer], best=IN_A_SENTENCE[hint.advice.best]
    )


def score(drill: Drill, misses: list[Hint]) -> Phrase:
    return phrase("{right} of {hands} right", right=len(drill.answers) - len(misses), hands=len(drill.answers))


def to_work_on(misses: list[Hint]) -> list[Phrase]:
    if not misses:
        return [phrase("All correct this time. Come back tomorrow, to make it stick.")]
    return [
        phrase("Work on these. They come back until you get them right on three separate days:"),
        *(
            joined(
                ": ",
                capitalised(situation_name(miss.position.situation, miss.exception)),
                IN_A_SENTENCE[miss.advice.best],
            )
            for miss in misses
        ),
    ]
