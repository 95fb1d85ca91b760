"""One level of a beam search for one army, while every other piece stays where it is."""

from typing import Annotated, Any

import numpy as np

from hopstar_engine.diamond.master.compiling import kernel, layout, single
from hopstar_engine.diamond.master.moving import index_cells, list_moves, owner
from hopstar_engine.diamond.master.network import estimate, sum_rows
from hopstar_engine.diamond.master.workspace import ANY_RETREAT, EMPTY, SPAN, Workspace

WIDEST = 1 << 15
_ROOM = 16 * WIDEST
_SEEN = 1 << 20
_BINS_A_MOVE = 32
_BINS = 128 * _BINS_A_MOVE
_NEAR = 20
_EARLY_KING_PENALTY = single(4)

BEAM = layout(
    boards=(np.uint8, (WIDEST, SPAN)),
    # The children that may belong among the best.
    scores=(np.float32, _ROOM),
    parents=(np.int32, _ROOM),
    moves=(np.uint16, _ROOM),
    histogram=(np.int32, _BINS),
    seen=(np.int64, _SEEN),
    salt=np.int64,
    apex=np.int64,
    rim=np.int64,
)

Beam = Annotated[Any, BEAM]


@kernel
def _score(work: Workspace, beam: Beam, seat: int, move: int, king: int) -> float:
    """The moves to go after `move`. `king` is its hole if it must swap for the apex, or -1."""
    start, end = move // SPAN, move % SPAN
    piece = work.cells[start]
    left = work.distances[seat] + work.costs[piece, end] - work.costs[piece, start]
    old, new = work.row_of[seat, piece, start], work.row_of[seat, piece, end]
    score = estimate(work, 0, seat, 0, old, new, left)
    # Only a piece outside the goal can swap, which a network trained alone cannot know.
    if king >= 0 and end != beam.apex:
        depth = beam.rim + 1 - work.steps[seat, end if king == start else king]
        score += _EARLY_KING_PENALTY * single(max(depth, 0))
    return score


@kernel
def _waiting_king(work: Workspace, beam: Beam, seat: int) -> int:
    holder = work.cells[beam.apex]
    if holder != EMPTY and owner(holder) != seat:
        for slot in range(work.pieces):
            if not work.cells[work.holes[seat, slot]] & 1:
                return int(work.holes[seat, slot])
    return -1


@kernel
def expand(work: Workspace, beam: Beam, seat: int, boards: int, width: int) -> int:
    """List new children of the boards, the best `width` among them, and count them.

    A child that has finished scores 0 and ends the list.
    """
    for index in range(_BINS):
        beam.histogram[index] = 0
    count, worst, kept = 0, _BINS - 1, 0
    for parent in range(boards):
        if work.nodes > work.node_limit:
            return 0
        work.nodes += 1
        for hole in range(SPAN):
            work.cells[hole] = beam.boards[parent, hole]
        index_cells(work)
        beam.seen[work.key % _SEEN] = work.key ^ beam.salt
        sum_rows(work, 0, seat, seat, seat)
        king = _waiting_king(work, beam, seat)
        retreat = ANY_RETREAT if work.distances[seat] < _NEAR else 1
        for index in range(list_moves(work, 0, seat, retreat)):
            move = work.moves[0, index]
            score = _score(work, beam, seat, move, king)
            band = int(score * _BINS_A_MOVE)
            if band > worst or (count >= _ROOM - 1 and score):
                continue
            start, end = move // SPAN, move % SPAN
            key = work.key
            for piece in (work.cells[start], work.cells[end]):
                key ^= work.keys[piece, start] ^ work.keys[piece, end]
            if beam.seen[key % _SEEN] == key ^ beam.salt:
                continue
            beam.seen[key % _SEEN] = key ^ beam.salt
            beam.scores[count], beam.parents[count], beam.moves[count] = score, parent, move
            count += 1
            if not score:
                return count
            beam.histogram[band] += 1
            kept += 1
            while kept - beam.histogram[worst] >= width:
                kept -= beam.histogram[worst]
                worst -= 1
    return count
