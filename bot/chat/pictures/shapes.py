"""This module holds the outlines of the suits and of a few emblems, and draws them."""

import math
from collections.abc import Callable

from PIL import ImageDraw

Point = tuple[float, float]
Polygon = tuple[Point, ...]
Shape = tuple[Polygon, ...]
"""A shape is a set of polygons that roughly fill the square from (-1, -1) to (1, 1), in which y grows downwards."""


def draw_shape(pen: ImageDraw.ImageDraw, shape: Shape, centre: Point, radius: float, ink: str) -> None:
    """Fill a shape around a centre, scaled so that it reaches about `radius` pixels each way."""
    centre_x, centre_y = centre
    for polygon in shape:
        pen.polygon([(centre_x + x * radius, centre_y + y * radius) for x, y in polygon], ink)


def _curve(point: Callable[[float], Point], steps: int = 120) -> Polygon:
    """Trace a closed curve, by asking for its point at evenly spaced angles round a full turn."""
    return tuple(point(step * math.tau / steps) for step in range(steps))


def _circle(x: float, y: float, radius: float) -> Polygon:
    return _curve(lambda angle: (x + radius * math.cos(angle), y + radius * math.sin(angle)))


def _on_a_heart(angle: float) -> Point:
    height = 13 * math.cos(angle) - 5 * math.cos(2 * angle) - 2 * math.cos(3 * angle) - math.cos(4 * angle)
    return 1.05 * math.sin(angle) ** 3, -(height + 2.5) / 14.5


def _on_a_star(angle: float) -> Point:
    reach = 0.73 + 0.27 * math.cos(5 * angle)
    return reach * math.sin(angle), -reach * math.cos(angle)


def _on_a_bowl(angle: float) -> Point:
    return 0.58 * math.cos(angle / 2), -0.9 + 1.15 * math.sin(angle / 2) ** 0.8


def _handle_edge(reach: float) -> Polygon:
    """Trace the outer or the inner edge of a trophy's right handle, from the top down."""
    angles = [step * math.pi / 20 for step in range(-10, 14)]
    return tuple((0.5 + reach * math.cos(angle), -0.42 + 0.85 * reach * math.sin(angle)) for angle in angles)


_HEART = _curve(_on_a_heart)
_STEM = (-0.07, 0.1), (0.07, 0.1), (0.14, 0.7), (0.4, 1), (-0.4, 1), (-0.14, 0.7)
_UPTURNED_HEART = tuple((x * 0.92, -y * 0.86 - 0.24) for x, y in _HEART)
_BOWL = _curve(_on_a_bowl)
_RIGHT_HANDLE = (*_handle_edge(0.45), *reversed(_handle_edge(0.31)))
_LEFT_HANDLE = tuple((-x, y) for x, y in _RIGHT_HANDLE)
_FOOT = (-0.1, 0.1), (0.1, 0.1), (0.12, 0.55), (0.42, 0.72), (0.42, 0.92), (-0.42, 0.92), (-0.42, 0.72), (-0.12, 0.55)

DISC: Shape = (_circle(0, 0, 1),)
STAR: Shape = (_curve(_on_a_star, steps=10),)
CROWN: Shape = (((-0.8, 0.6), (-1, -0.5), (-0.45, 0), (0, -0.75), (0.45, 0), (1, -0.5), (0.8, 0.6)),)
TROPHY: Shape = (_BOWL, _RIGHT_HANDLE, _LEFT_HANDLE, _FOOT)
SUITS: dict[str, Shape] = {
    "h": (_HEART,),
    "d": (((0, -1.08), (0.82, 0), (0, 1.08), (-0.82, 0)),),
    "s": (_UPTURNED_HEART, _STEM),
    "c": (_circle(0, -0.6, 0.44), _circle(-0.6, 0.22, 0.44), _circle(0.6, 0.22, 0.44), _circle(0, 0, 0.26), _STEM),
}
BLACK = "#14161a"
RED = "#d61f2c"
SUIT_INKS = {"s": BLACK, "h": RED, "d": RED, "c": BLACK}
