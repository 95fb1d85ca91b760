"""One of the best moves in a position."""

from typing import NamedTuple


class Line(NamedTuple):
    move: str
    path: tuple[str, ...]
    to_go: tuple[float, ...]
    """Each seat's estimated moves to finish after the move; 0 once it has finished."""
    cost: float
    """How many moves' worth worse than the best move it is for its mover."""
