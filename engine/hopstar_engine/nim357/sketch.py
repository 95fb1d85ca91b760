"""The three piles, each a row of coins in a tray."""

from hopstar_engine.nim357.state import FULL, PILES
from hopstar_engine.sketch import Shape, Sketch, View, box

_FRAME, _CLOTH, _TRAY, _TAKEN = "#ae8046", "#2c7560", "#205a49", "#bfe3d6"
_COIN = ("#8f6100", 0.44), ("#ffd44f", 0.41), ("#dba01c", 0.31), ("#ffd44f", 0.27)
_ROW_HEIGHT = 1.4


def sketch(view: View) -> Sketch:
    width = max(FULL) - 1
    table = (-0.5, -0.8), width + 1, (len(FULL) - 1) * _ROW_HEIGHT + 1.6
    shapes: Sketch = [box(_FRAME, *table, 0.55), box(_CLOTH, *table, 0.4)]
    counts = map(int, view.position.split()[0].split("/"))
    for row, (pile, most, coins) in enumerate(zip(PILES, FULL, counts, strict=True)):
        places = [((width - most + 1) / 2 + place, row * _ROW_HEIGHT) for place in range(most)]
        shapes.append(Shape(_TRAY, (places[0], places[-1]), 0.56))
        for number, point in enumerate(places, 1):
            if number <= coins:
                shapes += [Shape(fill, (point,), radius) for fill, radius in _COIN]
            else:
                just_taken = f"{pile}{number}" in view.path
                shapes.append(Shape(_TAKEN if just_taken else _CLOTH, (point,), 0.14))
    return shapes
