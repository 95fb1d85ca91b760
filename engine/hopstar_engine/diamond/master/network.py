"""The network that estimates how many moves a seat still needs.

Each piece, as that seat sees it, adds one row of weights to a sum. The sum is cut off at zero,
squared, and weighed by one of two heads: the first if the seat is to move. A move changes two rows.
"""

from hopstar_engine.diamond.master.compiling import kernel, single
from hopstar_engine.diamond.master.moving import exchange, next_turn, owner
from hopstar_engine.diamond.master.workspace import BLANK_ROW, EMPTY, SPAN, WIDTH, Workspace

MOVES_PER_STEP = single(0.15)
"""Moves for each step of distance. The network learns what to add to that."""
ZERO, ONE = single(0), single(1)


@kernel
def sum_rows(work: Workspace, ply: int, viewer: int, first: int, last: int) -> None:
    """Sum afresh what `viewer` sees of the seats from `first` to `last`."""
    for unit in range(WIDTH):
        work.sums[ply, viewer, unit] = ZERO
    for seat in range(first, last + 1):
        for slot in range(work.pieces):
            hole = work.holes[seat, slot]
            row = work.row_of[viewer, work.cells[hole], hole]
            for unit in range(WIDTH):
                work.sums[ply, viewer, unit] += work.rows[row, unit]


@kernel
def refresh_sums(work: Workspace) -> None:
    """Sum afresh what every seat sees, at the root."""
    for viewer in range(work.seats):
        sum_rows(work, 0, viewer, 0, work.seats - 1)


@kernel
def make_move(work: Workspace, ply: int, move: int) -> None:
    """Make a move, and carry the sums on to the next ply."""
    start, end = move // SPAN, move % SPAN
    piece, other = work.cells[start], work.cells[end]
    rows, sums = work.rows, work.sums
    for viewer in range(work.seats):
        old, new = work.row_of[viewer, piece, start], work.row_of[viewer, piece, end]
        for unit in range(WIDTH):
            sums[ply + 1, viewer, unit] = (
                sums[ply, viewer, unit] + rows[new, unit] - rows[old, unit]
            )
        if other != EMPTY:
            old, new = work.row_of[viewer, other, end], work.row_of[viewer, other, start]
            for unit in range(WIDTH):
                sums[ply + 1, viewer, unit] += rows[new, unit] - rows[old, unit]
    exchange(work, move)


@kernel
def estimate(
    work: Workspace, ply: int, seat: int, head: int, old: int, new: int, left: int
) -> float:
    """A seat's moves to go at distance `left`, were the row `old` replaced by `new`."""
    if not left:
        return ZERO
    total = ZERO
    for unit in range(WIDTH):
        activation = work.sums[ply, seat, unit] + work.rows[new, unit] - work.rows[old, unit]
        activation = max(activation, ZERO)
        total += activation * activation * work.heads[head, unit]
    return max(ONE, total + work.offsets[head] + MOVES_PER_STEP * single(left))


@kernel
def estimate_all(work: Workspace, ply: int, turn: int) -> None:
    """Set `to_go` for the position as it stands."""
    for seat in range(work.seats):
        left = work.distances[seat]
        work.to_go[seat] = estimate(work, ply, seat, seat != turn, BLANK_ROW, BLANK_ROW, left)


@kernel
def estimate_after(work: Workspace, ply: int, move: int, due: int) -> None:
    """Set `to_go` for the position after a move, when the seat `due` will be to move."""
    start, end = move // SPAN, move % SPAN
    piece = work.cells[start]
    mover = owner(piece)
    if work.cells[end] != EMPTY:
        make_move(work, ply, move)
        estimate_all(work, ply + 1, next_turn(work, mover))
        exchange(work, move)
        return
    change = work.costs[piece, end] - work.costs[piece, start]
    for seat in range(work.seats):
        old, new = work.row_of[seat, piece, start], work.row_of[seat, piece, end]
        left = work.distances[seat] + change * (seat == mover)
        work.to_go[seat] = estimate(work, ply, seat, seat != due, old, new, left)
