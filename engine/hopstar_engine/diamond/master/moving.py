"""Finding and making moves in a workspace."""

from hopstar_engine.diamond.master.compiling import kernel
from hopstar_engine.diamond.master.workspace import EMPTY, SPAN, WALL, Workspace


@kernel
def owner(piece: int) -> int:
    return (piece >> 1) - 1


@kernel
def index_cells(work: Workspace) -> None:
    """Rebuild the piece lists, the distances and the hash key from `cells`."""
    work.key = 0
    for seat in range(work.seats):
        work.distances[seat] = -work.packed
        work.queue[seat] = 0
    for hole in range(SPAN):
        piece = work.cells[hole]
        if EMPTY < piece < WALL:
            seat = owner(piece)
            work.holes[seat, work.queue[seat]] = hole
            work.slots[hole] = work.queue[seat]
            work.queue[seat] += 1
            work.distances[seat] += work.costs[piece, hole]
            work.key ^= work.keys[piece, hole]


@kernel
def exchange(work: Workspace, move: int) -> None:
    """Make a move, or take it back."""
    start, end = move // SPAN, move % SPAN
    first, second = work.cells[start], work.cells[end]
    work.cells[start], work.cells[end] = second, first
    work.slots[start], work.slots[end] = work.slots[end], work.slots[start]
    for piece, left, reached in ((first, start, end), (second, end, start)):
        if piece != EMPTY:
            work.holes[owner(piece), work.slots[reached]] = reached
            work.distances[owner(piece)] += work.costs[piece, reached] - work.costs[piece, left]
            work.key ^= work.keys[piece, left] ^ work.keys[piece, reached]


@kernel
def next_turn(work: Workspace, turn: int) -> int:
    """The next seat that has not finished, or else `turn` itself."""
    for _ in range(work.seats):
        turn = turn + 1 if turn + 1 < work.seats else 0
        if work.distances[turn]:
            break
    return turn


@kernel
def _find_hops(work: Workspace, seat: int, start: int, is_king: bool) -> int:
    """Queue the start and each hole that its piece can hop to, and count them.

    Each is marked as visited with `WALL`, which cannot be hopped or landed on. The caller must
    clear the marks.
    """
    cells, queue = work.cells, work.queue
    cells[start] = WALL
    queue[0] = start
    done, count = 0, 1
    while done < count:
        hole = queue[done]
        done += 1
        for way in range(6):
            hurdle = cells[work.beside[hole, way]] & 1
            landing = work.behind[seat, hole, way]
            if is_king and hurdle:
                landing = work.beside[hole, way]
                while cells[landing] & 1:
                    landing = work.beside[landing, way]
                hurdle = work.may_land[seat, landing]
            # Written without an `if`, which the processor would often mispredict.
            found = hurdle & (cells[landing] == EMPTY)
            cells[landing] += found * WALL
            queue[count] = landing
            count += found
    return count


@kernel
def _add_swaps(work: Workspace, ply: int, seat: int, count: int) -> int:
    own = 0
    for slot in range(work.pieces):
        piece = work.cells[work.goal[seat, slot]]
        if piece == EMPTY:
            return count
        own += owner(piece) == seat
    rim = work.steps[seat, work.goal[seat, 0]]
    for slot in range(work.pieces):
        rim = max(rim, work.steps[seat, work.goal[seat, slot]])
    for place in range(work.pieces if own else 0):
        end = work.goal[seat, place]
        other = owner(work.cells[end])
        for slot in range(work.pieces if other != seat else 0):
            start = work.holes[seat, slot]
            if work.steps[seat, start] > rim and work.may_stop[other, start]:
                work.moves[ply, count] = start * SPAN + end
                count += 1
    return count


@kernel
def list_moves(work: Workspace, ply: int, seat: int, retreat: int) -> int:
    """Put the seat's moves that lose at most `retreat` steps in `moves[ply]`, and count them."""
    cells, steps, may_stop = work.cells, work.steps, work.may_stop
    count = 0
    for slot in range(work.pieces):
        start = work.holes[seat, slot]
        piece = cells[start]
        furthest = steps[seat, start] + retreat
        reached = _find_hops(work, seat, start, not piece & 1)
        for way in range(6):
            end = work.beside[start, way]
            work.moves[ply, count] = start * SPAN + end
            count += (cells[end] == EMPTY) & (steps[seat, end] <= furthest) & may_stop[seat, end]
        for index in range(1, reached):
            end = work.queue[index]
            cells[end] = EMPTY
            work.moves[ply, count] = start * SPAN + end
            count += (steps[seat, end] <= furthest) & may_stop[seat, end]
        cells[start] = piece
    return _add_swaps(work, ply, seat, count) if work.swap else count
