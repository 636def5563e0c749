"""Outlines to draw: the suits, and a few emblems."""

import math
from collections.abc import Callable

from PIL import ImageDraw

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Shape = tuple[Polygon, ...]
"""Polygons within the square from (-1, -1) to (1, 1)."""


def draw_shape(pen: ImageDraw.ImageDraw, shape: Shape, centre: Point, radius: float, ink: str) -> None:
    for polygon in shape:
        pen.polygon([(centre[0] + x * radius, centre[1] + y * radius) for x, y in polygon], ink)


def _curve(point: Callable[[float], Point], steps: int = 120) -> Polygon:
    return tuple(point(step * math.tau / steps) for step in range(steps))


def _circle(x: float, y: float, radius: float) -> Polygon:
    return _curve(lambda turn: (x + radius * math.cos(turn), y + radius * math.sin(turn)))


def _on_a_heart(turn: float) -> Point:
    height = 13 * math.cos(turn) - 5 * math.cos(2 * turn) - 2 * math.cos(3 * turn) - math.cos(4 * turn)
    return 1.05 * math.sin(turn) ** 3, -(height + 2.5) / 14.5


def _on_a_star(turn: float) -> Point:
    reach = 0.73 + 0.27 * math.cos(5 * turn)
    return reach * math.sin(turn), -reach * math.cos(turn)


_HEART = _curve(_on_a_heart)
_STEM = (-0.07, 0.1), (0.07, 0.1), (0.14, 0.7), (0.4, 1), (-0.4, 1), (-0.14, 0.7)
_BOWL = _curve(lambda turn: (0.58 * math.cos(turn / 2), -0.9 + 1.15 * math.sin(turn / 2) ** 0.8))
_HANDLE = tuple(
    (0.5 + reach * math.cos(turn), -0.42 + 0.85 * reach * math.sin(turn))
    for reach, way in ((0.45, 1), (0.31, -1))
    for turn in [step * math.pi / 20 for step in range(-10, 14)][::way]
)
_FOOT = (-0.1, 0.1), (0.1, 0.1), (0.12, 0.55), (0.42, 0.72), (0.42, 0.92), (-0.42, 0.92), (-0.42, 0.72), (-0.12, 0.55)

DISC: Shape = (_circle(0, 0, 1),)
STAR: Shape = (_curve(_on_a_star, 10),)
CROWN: Shape = (((-0.8, 0.6), (-1, -0.5), (-0.45, 0), (0, -0.75), (0.45, 0), (1, -0.5), (0.8, 0.6)),)
TROPHY: Shape = (_BOWL, _HANDLE, tuple((-x, y) for x, y in _HANDLE), _FOOT)
SUITS: dict[str, Shape] = {
    "h": (_HEART,),
    "d": (((0, -1.08), (0.82, 0), (0, 1.08), (-0.82, 0)),),
    "s": (tuple((x * 0.92, -y * 0.86 - 0.24) for x, y in _HEART), _STEM),
    "c": (_circle(0, -0.6, 0.44), _circle(-0.6, 0.22, 0.44), _circle(0.6, 0.22, 0.44), _circle(0, 0, 0.26), _STEM),
}
BLACK = "#14161a"
RED = "#d61f2c"
SUIT_INKS = {"s": BLACK, "h": RED, "d": RED, "c": BLACK}
