"""Where each hole is on the screen, with one seat's camp turned to the bottom."""

from string import ascii_lowercase
from typing import Any

HOLE_WIDTH = 3


class Star:
    """`cells` has each hole's middle column and its row. Neighbours are four columns apart."""

    def __init__(self, layout: dict[str, Any], bottom_seat: int) -> None:
        middle = max(y for _, _, y in layout["holes"]) // 2
        reach = max(x for _, x, _ in layout["holes"])
        self.width = 4 * reach + HOLE_WIDTH
        self.height = 2 * middle + 1
        self.cells: dict[str, tuple[int, int]] = {}
        for name, x, y in layout["holes"]:
            y -= middle
            for _ in range(layout["seats"][bottom_seat]["tip"]):
                x, y = (x + 3 * y) // 2, (y - x) // 2
            self.cells[name] = 2 * (x + reach) + 1, y + middle
        self.rows = [self._row(row) for row in range(self.height)]
        self.goals: dict[str, int] = {
            hole: number
            # A corner that two goals share shows as the bottom seat's.
            for number, seat in sorted(
                enumerate(layout["seats"]), key=lambda pair: pair[0] == bottom_seat
            )
            for hole in seat["goal"]
        }

    def hole_at(self, column: int, row: int) -> str | None:
        hole = self.nearest(column, row)
        x, y = self.cells[hole]
        return hole if y == row and abs(x - column) <= 2 else None

    def nearest(self, column: int, row: int) -> str:
        holes = self.rows[min(max(row, 0), self.height - 1)]
        return min(holes, key=lambda hole: abs(self.cells[hole][0] - column))

    def from_the_top(self, hole: str) -> tuple[int, int]:
        column, row = self.cells[hole]
        return row, column

    def _row(self, row: int) -> list[str]:
        holes = [hole for hole, (_, y) in self.cells.items() if y == row]
        return sorted(holes, key=self.from_the_top)


def read_pieces(position: str) -> dict[str, str]:
    """The letter on each occupied hole: `a` to `f` by seat, and capitals for kings."""
    rows = position.split()[0].split("/")
    return {
        f"{letter}{number}": piece
        for letter, row in zip(ascii_lowercase, rows, strict=False)
        for number, piece in enumerate(row, 1)
        if piece != "."
    }


def owner(piece: str) -> int:
    return ascii_lowercase.index(piece.lower())
