"""Listing the positions that follow a level of the beam, each with a score. Lower is better."""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from hopstar_engine.diamond.master.moving import index_cells, list_moves
from hopstar_engine.diamond.master.network import estimate, sum_rows
from hopstar_engine.diamond.master.workspace import EMPTY, SPAN, Workspace

CHILD = np.dtype([("score", np.float32), ("parent", np.int32), ("move", np.int32)])

_RETREAT = 2
_A_STEP, _A_MATCH = 0.25, 0.8
"""In moves, the worth of a step of distance, and of a piece that is where its image would be."""


@numba.njit
def _matches_after(cells: Any, turn: Any, before: int, start: int, end: int) -> int:
    """How many pieces stand on one another's holes when the board is turned over."""
    lost = 1 if turn[start] == start else 2 * (cells[turn[start]] != EMPTY)
    won = 1 if turn[end] == end else 2 * (cells[turn[end]] != EMPTY and turn[end] != start)
    return int(before - lost + won)


@numba.njit
def list_children(
    work: Workspace,
    boards: NDArray[np.uint8],
    turns: NDArray[np.int64],
    symmetry: float,
    cutoff: float,
    children: NDArray[Any],
) -> int:
    """Put those that score under `cutoff` in `children`, and count them."""
    count, matches = 0, np.zeros(2, np.int64)
    for parent in range(len(boards)):
        for hole in range(SPAN):
            work.cells[hole] = boards[parent, hole]
        index_cells(work)
        sum_rows(work, 0, 0, 0, 0)
        matches[:] = 0
        for slot in range(work.pieces):
            for way in range(2):
                matches[way] += work.cells[turns[way, work.holes[0, slot]]] != EMPTY
        for index in range(list_moves(work, 0, 0, _RETREAT)):
            move = work.moves[0, index]
            start, end = move // SPAN, move % SPAN
            piece = work.cells[start]
            left = work.distances[0] + work.costs[piece, end] - work.costs[piece, start]
            old, new = work.row_of[0, piece, start], work.row_of[0, piece, end]
            most = max(
                _matches_after(work.cells, turns[0], matches[0], start, end),
                _matches_after(work.cells, turns[1], matches[1], start, end),
            )
            score = (1 - symmetry) * estimate(work, 0, 0, 0, old, new, left)
            score += symmetry * (_A_STEP * left - _A_MATCH * most)
            if score <= cutoff and count < len(children):
                child = children[count]
                child.score, child.parent, child.move = score, parent, move
                count += 1
    return count
