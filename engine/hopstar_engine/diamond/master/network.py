"""The network that estimates how many moves a seat still needs.

Each piece, as that seat sees it, adds one row of weights to a sum. The sum is cut off at zero,
squared, and weighed by one of two heads: the first if the seat is to move. A move changes two rows.
"""

from hopstar_engine.diamond.master.compiling import kernel, single
from hopstar_engine.diamond.master.desk import BLANK_ROW, EMPTY, SPAN, WIDTH, Desk
from hopstar_engine.diamond.master.moving import exchange, next_turn, owner

PACE = single(0.15)
"""Moves for each step of distance. The network learns what to add to that."""
ZERO, ONE = single(0), single(1)


@kernel
def sum_rows(desk: Desk, ply: int, viewer: int, first: int, last: int) -> None:
    """Sum afresh what `viewer` sees of the seats from `first` to `last`."""
    for lane in range(WIDTH):
        desk.sums[ply, viewer, lane] = ZERO
    for seat in range(first, last + 1):
        for slot in range(desk.pieces):
            hole = desk.holes[seat, slot]
            row = desk.row_of[viewer, desk.cells[hole], hole]
            for lane in range(WIDTH):
                desk.sums[ply, viewer, lane] += desk.rows[row, lane]


@kernel
def look(desk: Desk) -> None:
    """Sum afresh what every seat sees, at the root."""
    for viewer in range(desk.seats):
        sum_rows(desk, 0, viewer, 0, desk.seats - 1)


@kernel
def advance(desk: Desk, ply: int, move: int) -> None:
    """Make a move, and carry the sums on to the next ply."""
    start, end = move // SPAN, move % SPAN
    piece, other = desk.cells[start], desk.cells[end]
    rows, sums = desk.rows, desk.sums
    for viewer in range(desk.seats):
        old, new = desk.row_of[viewer, piece, start], desk.row_of[viewer, piece, end]
        for lane in range(WIDTH):
            sums[ply + 1, viewer, lane] = (
                sums[ply, viewer, lane] + rows[new, lane] - rows[old, lane]
            )
        if other != EMPTY:
            old, new = desk.row_of[viewer, other, end], desk.row_of[viewer, other, start]
            for lane in range(WIDTH):
                sums[ply + 1, viewer, lane] += rows[new, lane] - rows[old, lane]
    exchange(desk, move)


@kernel
def estimate(desk: Desk, ply: int, seat: int, head: int, old: int, new: int, left: int) -> float:
    """A seat's moves to go at distance `left`, were the row `old` replaced by `new`."""
    if not left:
        return ZERO
    total = ZERO
    for lane in range(WIDTH):
        level = desk.sums[ply, seat, lane] + desk.rows[new, lane] - desk.rows[old, lane]
        level = max(level, ZERO)
        total += level * level * desk.heads[head, lane]
    return max(ONE, total + desk.offsets[head] + PACE * single(left))


@kernel
def estimate_all(desk: Desk, ply: int, turn: int) -> None:
    """Set `to_go` for the position as it stands."""
    for seat in range(desk.seats):
        left = desk.distances[seat]
        desk.to_go[seat] = estimate(desk, ply, seat, seat != turn, BLANK_ROW, BLANK_ROW, left)


@kernel
def foresee(desk: Desk, ply: int, move: int, due: int) -> None:
    """Set `to_go` for the position after a move, when the seat `due` will be to move."""
    start, end = move // SPAN, move % SPAN
    piece = desk.cells[start]
    mover = owner(piece)
    if desk.cells[end] != EMPTY:
        advance(desk, ply, move)
        estimate_all(desk, ply + 1, next_turn(desk, mover))
        exchange(desk, move)
        return
    change = desk.costs[piece, end] - desk.costs[piece, start]
    for seat in range(desk.seats):
        old, new = desk.row_of[seat, piece, start], desk.row_of[seat, piece, end]
        left = desk.distances[seat] + change * (seat == mover)
        desk.to_go[seat] = estimate(desk, ply, seat, seat != due, old, new, left)
