"""The 52 faces and the back. They are read at 22 pixels, so each is one large rank and one large suit.

A suit is told by its outline alone; its colour only helps.
"""

import math
from collections.abc import Callable

from PIL import Image, ImageDraw

from bot.chat.pictures.ink import font, png
from bot.engine.cards import FACE_DOWN, Card, rank_label

_SIZE, _SHRINK = 512, 4
_OUTLINE = (22, 2, _SIZE - 23, _SIZE - 3)
_PAPER, _EDGE, _BACK = "#ffffff", "#7c828c", "#2f55b8"
_INKS = {"s": "#14161a", "h": "#d61f2c", "d": "#d61f2c", "c": "#14161a"}

Point = tuple[float, float]
Shape = list[Point]
"""Within the square from (-1, -1) to (1, 1)."""


def draw_card(card: Card) -> bytes:
    image = Image.new("RGBA", (_SIZE, _SIZE), (124, 130, 140, 0))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(_OUTLINE, 64, _PAPER, _EDGE, 12)
    if card == FACE_DOWN:
        pen.rounded_rectangle((62, 42, _SIZE - 63, _SIZE - 43), 36, _BACK)
        for radius, ink in ((150, _PAPER), (112, _BACK), (50, _PAPER)):
            _stamp(pen, [_circle(0, 0, 1)], (_SIZE / 2, _SIZE / 2), radius, ink)
    else:
        ink, rank = _INKS[card[1]], rank_label(card)
        for place, letter in enumerate(rank):  # Set by hand, so that the 1 and the 0 of a ten stand close.
            left = 62 if len(rank) == 1 else 30 + 146 * place
            pen.text((left, 252), letter, ink, font(290), anchor="ls")
        _stamp(pen, _SUITS[card[1]](), (348, 380), 108, ink)
    return png(image, _SHRINK)


def _stamp(pen: ImageDraw.ImageDraw, shapes: list[Shape], centre: Point, radius: float, ink: str) -> None:
    for shape in shapes:
        pen.polygon([(centre[0] + x * radius, centre[1] + y * radius) for x, y in shape], ink)


def _curve(point: Callable[[float], Point]) -> Shape:
    return [point(step * math.tau / 120) for step in range(120)]


def _circle(x: float, y: float, radius: float) -> Shape:
    return _curve(lambda turn: (x + radius * math.cos(turn), y + radius * math.sin(turn)))


def _heart() -> Shape:
    def point(turn: float) -> Point:
        height = 13 * math.cos(turn) - 5 * math.cos(2 * turn) - 2 * math.cos(3 * turn) - math.cos(4 * turn)
        return 1.05 * math.sin(turn) ** 3, -(height + 2.5) / 14.5

    return _curve(point)


_STEM: Shape = [(-0.07, 0.1), (0.07, 0.1), (0.14, 0.7), (0.4, 1), (-0.4, 1), (-0.14, 0.7)]
_SUITS: dict[str, Callable[[], list[Shape]]] = {
    "h": lambda: [_heart()],
    "d": lambda: [[(0, -1.08), (0.82, 0), (0, 1.08), (-0.82, 0)]],
    "s": lambda: [[(x * 0.92, -y * 0.86 - 0.24) for x, y in _heart()], _STEM],
    "c": lambda: [
        _circle(0, -0.6, 0.44),
        _circle(-0.6, 0.22, 0.44),
        _circle(0.6, 0.22, 0.44),
        _circle(0, 0, 0.26),
        _STEM,
    ],
}
