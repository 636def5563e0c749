"""This module draws a practice question, which is one hand against the dealer's card."""

from bot.chat.pictures.felt.cards import lay_cards
from bot.chat.pictures.felt.cloth import WIDTH, Cloth
from bot.chat.pictures.felt.plan import Box, fan
from bot.engine.cards import FACE_DOWN, Card, Cards
from bot.language.phrases import Language


def draw_question(cards: Cards, up: Card, _: Language) -> bytes:
    """Draw a hand below the dealer's up card and hole card, as a PNG. The picture has no words to translate."""
    cloth = Cloth(420, line_at=196, festive=False)
    _lay_hand(cloth, (up, FACE_DOWN), Box(WIDTH / 2, 92, 300, 152))
    _lay_hand(cloth, cards, Box(WIDTH / 2, 312, 300, 176))
    return cloth.png()


def _lay_hand(cloth: Cloth, cards: Cards, box: Box) -> None:
    lay_cards(cloth, cards, fan(box, len(cards)), box.y, int(box.height), dim=False)
