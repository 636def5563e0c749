"""Drawing one hand against the dealer's card, for practice."""

from bot.chat.pictures.felt.cards import lay_cards
from bot.chat.pictures.felt.cloth import WIDTH, Cloth
from bot.chat.pictures.felt.plan import Box, fan
from bot.engine.cards import FACE_DOWN, Card, Cards
from bot.language.phrases import Language


def draw_question(cards: Cards, up: Card, _: Language) -> bytes:
    cloth = Cloth(420, line_at=196, festive=False)
    for hand, box in (((up, FACE_DOWN), Box(WIDTH / 2, 92, 300, 152)), (cards, Box(WIDTH / 2, 312, 300, 176))):
        lay_cards(cloth, hand, fan(box, len(hand)), box.y, int(box.height), dim=False)
    return cloth.png()
