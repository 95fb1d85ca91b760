"""One level of a beam search for one army, while every other piece stays where it is."""

from typing import Annotated, Any

import numpy as np

from hopstar_engine.diamond.master.compiling import kernel, layout, single
from hopstar_engine.diamond.master.desk import ANY_RETREAT, EMPTY, SPAN, Desk
from hopstar_engine.diamond.master.moving import list_moves, owner, take_stock
from hopstar_engine.diamond.master.network import estimate, sum_rows

WIDEST = 1 << 15
_ROOM = 16 * WIDEST
_SEEN = 1 << 20
_BINS_A_MOVE = 32
_BINS = 128 * _BINS_A_MOVE
_NEAR = 20
_SHUT_IN = single(4)

BEAM = layout(
    boards=(np.uint8, (WIDEST, SPAN)),
    # The children that may belong among the best.
    scores=(np.float32, _ROOM),
    parents=(np.int32, _ROOM),
    moves=(np.uint16, _ROOM),
    tally=(np.int32, _BINS),
    seen=(np.int64, _SEEN),
    salt=np.int64,
    apex=np.int64,
    rim=np.int64,
)

Beam = Annotated[Any, BEAM]


@kernel
def _score(desk: Desk, beam: Beam, seat: int, move: int, king: int) -> float:
    """The moves to go after `move`. `king` is the king's hole if it must swap for the apex."""
    start, end = move // SPAN, move % SPAN
    piece = desk.cells[start]
    left = desk.distances[seat] + desk.costs[piece, end] - desk.costs[piece, start]
    old, new = desk.row_of[seat, piece, start], desk.row_of[seat, piece, end]
    score = estimate(desk, 0, seat, 0, old, new, left)
    # Only a piece outside the goal can swap, which a network trained alone cannot know.
    if king >= 0 and end != beam.apex:
        depth = beam.rim + 1 - desk.steps[seat, end if king == start else king]
        score += _SHUT_IN * single(max(depth, 0))
    return score


@kernel
def _waiting_king(desk: Desk, beam: Beam, seat: int) -> int:
    holder = desk.cells[beam.apex]
    if holder != EMPTY and owner(holder) != seat:
        for slot in range(desk.pieces):
            if not desk.cells[desk.holes[seat, slot]] & 1:
                return int(desk.holes[seat, slot])
    return -1


@kernel
def expand(desk: Desk, beam: Beam, seat: int, boards: int, width: int) -> int:
    """List new children of the boards, the best `width` among them, and count them.

    A child that has finished scores 0 and ends the list.
    """
    for index in range(_BINS):
        beam.tally[index] = 0
    count, worst, kept = 0, _BINS - 1, 0
    for parent in range(boards):
        if desk.nodes > desk.node_limit:
            return 0
        desk.nodes += 1
        for hole in range(SPAN):
            desk.cells[hole] = beam.boards[parent, hole]
        take_stock(desk)
        beam.seen[desk.key % _SEEN] = desk.key ^ beam.salt
        sum_rows(desk, 0, seat, seat, seat)
        king = _waiting_king(desk, beam, seat)
        retreat = ANY_RETREAT if desk.distances[seat] < _NEAR else 1
        for index in range(list_moves(desk, 0, seat, retreat)):
            move = desk.moves[0, index]
            score = _score(desk, beam, seat, move, king)
            band = int(score * _BINS_A_MOVE)
            if band > worst or (count >= _ROOM - 1 and score):
                continue
            start, end = move // SPAN, move % SPAN
            key = desk.key
            for piece in (desk.cells[start], desk.cells[end]):
                key ^= desk.keys[piece, start] ^ desk.keys[piece, end]
            if beam.seen[key % _SEEN] == key ^ beam.salt:
                continue
            beam.seen[key % _SEEN] = key ^ beam.salt
            beam.scores[count], beam.parents[count], beam.moves[count] = score, parent, move
            count += 1
            if not score:
                return count
            beam.tally[band] += 1
            kept += 1
            while kept - beam.tally[worst] >= width:
                kept -= beam.tally[worst]
                worst -= 1
    return count
