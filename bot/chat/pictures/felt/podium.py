"""Drawing the end of a game."""

from collections.abc import Sequence

from bot.chat.pictures.felt import tokens
from bot.chat.pictures.felt.cloth import WIDTH, Cloth
from bot.chat.pictures.felt.colours import BRONZE, GOLD, SILVER
from bot.chat.pictures.felt.tokens import pill
from bot.chat.pictures.ink import drawable, figure, shortened
from bot.chat.pictures.shapes import CROWN, TROPHY
from bot.engine.rules import Rules
from bot.engine.table.view import Standing
from bot.language.phrases import Language, term
from bot.words import cup
from bot.words import table as wording

_HEIGHT, _STEP, _NAME_SIZE, _SMALLEST_NAME = 420, 200, 34, 22
_STEPS = {1: (210, GOLD), 2: (160, SILVER), 3: (120, BRONZE)}
_PLACES = {1: term("place", "1st"), 2: term("place", "2nd"), 3: term("place", "3rd")}


def draw_podium(top: Sequence[Standing], rules: Rules, entrants: int, language: Language) -> bytes:
    """Draw up to three players. `entrants` is the size of a cup, and 0 for any other game.

    A step whose name cannot be drawn has its rank alone, which the text repeats.
    """
    middle = WIDTH / 2 + _STEP / 2 * (len(top) == 2)
    cloth = Cloth(_HEIGHT, festive=True, beams_from=(middle, 120))
    for standing, x in zip(top, (middle, middle - _STEP, middle + _STEP), strict=False):
        high, ink = _STEPS[standing.rank]
        level, score = _HEIGHT - high, wording.final_score(rules, standing.score)
        cloth.lay(tokens.slab(_STEP - 8, high + 20, ink), x, level + high / 2 + 10)
        cloth.lay(pill(language.say(_PLACES[standing.rank]), 46, tokens.ENGRAVED), x, level + 36)
        cloth.lay(pill(figure(language, score), 26, tokens.DARK, _STEP - 14), x, level + 90)
        if name := shortened(drawable(standing.name), _SMALLEST_NAME, _STEP - 26):
            cloth.lay(pill(name, _NAME_SIZE, tokens.DARK, _STEP - 6), x, level - 34)
        if standing.rank == 1:
            cloth.lay(
                tokens.emblem(TROPHY if entrants else CROWN, 120), x, level - 46 - 58 * bool(name) - 14 * bool(entrants)
            )
    if entrants:
        field = pill(language.say(cup.entrants(entrants)), 24, tokens.GOLDEN, _STEP)
        cloth.lay(field, WIDTH - 14 - field.width / 2, 30)
    return cloth.png()
