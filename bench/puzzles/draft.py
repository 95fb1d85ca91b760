"""A puzzle that may be kept, and the novice against whom its difficulty is measured."""

from math import exp
from typing import NamedTuple

from hopstar_engine.diamond import movement
from hopstar_engine.diamond.state import DiamondState

Pair = tuple[int, int]
"""A move's first and last hole. Paths between the same two reach the same position."""


class Draft(NamedTuple):
    state: DiamondState
    solution: tuple[str, ...]
    rating: float
    is_greedy: bool
    ways: tuple[Pair, ...] = ()
    lesson: str = ""


def gains(state: DiamondState) -> dict[Pair, int]:
    """What each legal move takes off the distance of the seat at the bottom."""
    board, seat, cells = state.rules.board, state.rules.seats[0], state.cells
    pairs = [
        (start, end)
        for start in seat.pieces(cells)
        for end in movement.paths(board, seat, cells, start)
    ]
    return {
        (start, end): seat.cost(cells[start], start) - seat.cost(cells[start], end)
        for start, end in [*pairs, *movement.swaps(state.rules, seat, cells)]
    }


def novice_chances(gained: dict[Pair, int]) -> dict[Pair, float]:
    """The novice does not look ahead. Each step that a move gains makes it e times as likely."""
    total = sum(map(exp, gained.values()))
    return {pair: exp(gain) / total for pair, gain in gained.items()}
