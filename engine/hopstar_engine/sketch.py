"""A board as a few plain shapes, for a program that paints it without knowing the game."""

from importlib.resources import files
from typing import NamedTuple

from hopstar_engine.state import Options

FIGURES = files("hopstar_engine") / "figures.png"
"""The pieces, as a row of squares. Its text chunk `figures` has their names, between commas.

`scripts/draw_figures.py` makes it from the browser client's drawings.
"""

Point = tuple[float, float]
"""Rightwards and downwards, in any unit: the painter fits the whole sketch to its picture."""


class View(NamedTuple):
    """What to draw: a position, the path of the move that led to it, and each seat's colour."""

    options: Options
    position: str
    path: tuple[str, ...]
    colors: tuple[str, ...]


class Shape(NamedTuple):
    """A polygon and all within `radius` of it. One corner makes a disc, and two a line."""

    fill: str
    corners: tuple[Point, ...]
    radius: float = 0


class Figure(NamedTuple):
    """A square of `FIGURES`, such as `white rook` or `red counter`."""

    name: str
    center: Point
    size: float


Sketch = list[Shape | Figure]
"""It is painted in order."""


def box(fill: str, corner: Point, width: float, height: float, radius: float = 0) -> Shape:
    """A rectangle from its top left corner. The `radius` is added around it."""
    left, top = corner
    right, bottom = left + width, top + height
    return Shape(fill, ((left, top), (right, top), (right, bottom), (left, bottom)), radius)
