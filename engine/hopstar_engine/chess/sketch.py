"""A variant's boards and pieces, with seat 0 at the bottom."""

from typing import NamedTuple

from hopstar_engine.chess.grid import Grid
from hopstar_engine.chess.variant import Variant
from hopstar_engine.sketch import Figure, Point, Sketch, View, box


class _Level(NamedTuple):
    """Where a board's top left corner is, how wide its squares are, and its colours."""

    corner: Point
    square: float
    light: str
    dark: str
    rim: str


_LAST_MOVE = "#ffe06b"
_ONE_LEVEL = (_Level((0, 0), 1, "#f5e6c6", "#cda26c", "#7b5530"),)
# The middle level has most of the pieces, so it is large, with the other two beside it.
_THREE_LEVELS = (
    _Level((12.7, -0.8), 0.56, "#e9f5fd", "#a9d0ee", "#2b679b"),
    _Level((0, 0), 1, "#eff2d5", "#adc68a", "#476b2e"),
    _Level((12.7, 4.32), 0.56, "#ded2e2", "#ab95b9", "#56406b"),
)


def sketch(variant: Variant, view: View) -> Sketch:
    grid = Grid(variant)
    cells = grid.read(view.position.split()[: variant.levels])
    levels = _ONE_LEVEL if variant.levels == 1 else _THREE_LEVELS
    shapes: Sketch = [
        box(
            level.rim, level.corner, variant.files * level.square, variant.ranks * level.square, 0.2
        )
        for level in levels
    ]
    for (number, rank, file), name, code in zip(grid.points, grid.names, cells, strict=True):
        level = levels[number - 1]
        size = level.square
        left, top = level.corner[0] + file * size, level.corner[1] + (variant.ranks - rank) * size
        shade = level.dark if (rank + file) % 2 else level.light
        shapes.append(box(_LAST_MOVE if name in view.path else shade, (left, top), size, size))
        if code:
            figure = f"{variant.sides[code % 2].lower()} {grid.piece(code).name}"
            shapes.append(Figure(figure, (left + size / 2, top + size / 2), size))
    return shapes
