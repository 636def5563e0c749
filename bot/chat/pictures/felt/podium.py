"""This module draws the podium at the end of a game."""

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

_HEIGHT = 420
_STEP_WIDTH = 200
_NAME_SIZE = 34
_SMALLEST_NAME_SIZE = 22
_STEP_HEIGHTS = {1: 210, 2: 160, 3: 120}
_STEP_INKS = {1: GOLD, 2: SILVER, 3: BRONZE}
_PLACES = {1: term("place", "1st"), 2: term("place", "2nd"), 3: term("place", "3rd")}


def draw_podium(top: Sequence[Standing], rules: Rules, entrants: int, language: Language) -> bytes:
    """Draw up to three players on a podium, as a PNG. `entrants` is the size of a cup, and 0 for any other game."""
    middle = WIDTH / 2
    if len(top) == 2:  # With no step on its right, the first step moves over to centre the pair.
        middle += _STEP_WIDTH / 2
    cloth = Cloth(_HEIGHT, festive=True, beams_from=(middle, 120))
    for standing, x in zip(top, (middle, middle - _STEP_WIDTH, middle + _STEP_WIDTH), strict=False):
        _lay_step(cloth, standing, x, rules, language)
        _lay_above_step(cloth, standing, x, in_cup=bool(entrants))
    if entrants:
        badge = pill(language.say(cup.entrants(entrants)), 24, tokens.GOLDEN, _STEP_WIDTH)
        cloth.lay(badge, WIDTH - 14 - badge.width / 2, 30)
    return cloth.png()


def _lay_step(cloth: Cloth, standing: Standing, x: float, rules: Rules, language: Language) -> None:
    """Lay a player's step, with their place and score on its front."""
    height = _STEP_HEIGHTS[standing.rank]
    top = _HEIGHT - height
    # The step runs off the foot of the picture, which hides its lower corners.
    step = tokens.slab(_STEP_WIDTH - 8, height + 20, _STEP_INKS[standing.rank])
    cloth.lay(step, x, top + height / 2 + 10)
    place = language.say(_PLACES[standing.rank])
    cloth.lay(pill(place, 46, tokens.ENGRAVED), x, top + 36)
    score = figure(language, wording.final_score(rules, standing.score))
    cloth.lay(pill(score, 26, tokens.DARK, _STEP_WIDTH - 14), x, top + 90)


def _lay_above_step(cloth: Cloth, standing: Standing, x: float, *, in_cup: bool) -> None:
    """Lay a player's name above their step, and above a winner a crown or a cup's trophy.

    A name that cannot be drawn is left out. The message's text gives it beside the same rank.
    """
    top_of_step = _HEIGHT - _STEP_HEIGHTS[standing.rank]
    emblem_y = top_of_step - (60 if in_cup else 46)
    name = shortened(drawable(standing.name), _SMALLEST_NAME_SIZE, _STEP_WIDTH - 26)
    if name:
        cloth.lay(pill(name, _NAME_SIZE, tokens.DARK, _STEP_WIDTH - 6), x, top_of_step - 34)
        emblem_y -= 58
    if standing.rank == 1:
        shape = TROPHY if in_cup else CROWN
        cloth.lay(tokens.emblem(shape, 120), x, emblem_y)
