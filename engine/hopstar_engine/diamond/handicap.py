"""A head start: a seat's pieces begin some steps nearer their goal.

A record names its handicap and not the position that it gives, so this must never change.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hopstar_engine.diamond.board import EMPTY, TIPS, Board

if TYPE_CHECKING:
    from hopstar_engine.diamond.rules import Seat


def set_forward(board: Board, seats: Sequence["Seat"], cells: str, steps: Sequence[int]) -> str:
    """The cells after each seat has taken its number of steps, a step each in turn."""
    for step in range(max(steps, default=0)):
        for seat, count in zip(seats, steps, strict=True):
            if step < count:
                cells = _step(board, seat, cells, 1 if step % 2 else -1)
    return cells


def _step(board: Board, seat: "Seat", cells: str, side: int) -> str:
    """Each piece with room takes one step, the foremost first.

    All lean to one `side`, and next time to the other, so the army keeps its shape and its course.
    """
    beside = board.apexes[(seat.tip + TIPS // 2 + side) % TIPS]

    def order(hole: int) -> tuple[int, int]:
        return seat.to_go[hole], board.steps(hole, beside)

    after = list(cells)
    for start in sorted(seat.pieces(cells), key=order):
        ahead = [
            end
            for end in board.neighbours[start]
            if after[end] == EMPTY
            and seat.to_go[end] < seat.to_go[start]
            and end not in seat.no_stopping
        ]
        if ahead:
            after[min(ahead, key=order)], after[start] = after[start], EMPTY
    return "".join(after)
