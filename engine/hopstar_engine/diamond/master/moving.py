"""Finding and making moves on a desk."""

from hopstar_engine.diamond.master.compiling import kernel
from hopstar_engine.diamond.master.desk import EMPTY, SPAN, WALL, Desk


@kernel
def owner(piece: int) -> int:
    return (piece >> 1) - 1


@kernel
def take_stock(desk: Desk) -> None:
    """Work out all that follows from `cells`."""
    desk.key = 0
    for seat in range(desk.seats):
        desk.distances[seat] = -desk.packed
        desk.queue[seat] = 0
    for hole in range(SPAN):
        piece = desk.cells[hole]
        if EMPTY < piece < WALL:
            seat = owner(piece)
            desk.holes[seat, desk.queue[seat]] = hole
            desk.slots[hole] = desk.queue[seat]
            desk.queue[seat] += 1
            desk.distances[seat] += desk.costs[piece, hole]
            desk.key ^= desk.keys[piece, hole]


@kernel
def exchange(desk: Desk, move: int) -> None:
    """Make a move, or take it back."""
    start, end = move // SPAN, move % SPAN
    first, second = desk.cells[start], desk.cells[end]
    desk.cells[start], desk.cells[end] = second, first
    desk.slots[start], desk.slots[end] = desk.slots[end], desk.slots[start]
    for piece, left, reached in ((first, start, end), (second, end, start)):
        if piece != EMPTY:
            desk.holes[owner(piece), desk.slots[reached]] = reached
            desk.distances[owner(piece)] += desk.costs[piece, reached] - desk.costs[piece, left]
            desk.key ^= desk.keys[piece, left] ^ desk.keys[piece, reached]


@kernel
def next_turn(desk: Desk, turn: int) -> int:
    """The next seat that has not finished, or else `turn` itself."""
    for _ in range(desk.seats):
        turn = turn + 1 if turn + 1 < desk.seats else 0
        if desk.distances[turn]:
            break
    return turn


@kernel
def _flood(desk: Desk, seat: int, start: int, is_king: bool) -> int:
    """Queue the start and each hole that its piece can hop to, and count them.

    They are left holding walls: like an empty hole a wall cannot be hopped, and nothing lands on
    it twice.
    """
    cells, queue = desk.cells, desk.queue
    cells[start] = WALL
    queue[0] = start
    done, count = 0, 1
    while done < count:
        hole = queue[done]
        done += 1
        for way in range(6):
            hurdle = cells[desk.beside[hole, way]] & 1
            landing = desk.behind[seat, hole, way]
            if is_king and hurdle:
                landing = desk.beside[hole, way]
                while cells[landing] & 1:
                    landing = desk.beside[landing, way]
                hurdle = desk.may_land[seat, landing]
            # No branch here, for it could not be predicted.
            found = hurdle & (cells[landing] == EMPTY)
            cells[landing] += found * WALL
            queue[count] = landing
            count += found
    return count


@kernel
def _add_swaps(desk: Desk, ply: int, seat: int, count: int) -> int:
    own = 0
    for slot in range(desk.pieces):
        piece = desk.cells[desk.goal[seat, slot]]
        if piece == EMPTY:
            return count
        own += owner(piece) == seat
    rim = desk.steps[seat, desk.goal[seat, 0]]
    for slot in range(desk.pieces):
        rim = max(rim, desk.steps[seat, desk.goal[seat, slot]])
    for place in range(desk.pieces if own else 0):
        end = desk.goal[seat, place]
        other = owner(desk.cells[end])
        for slot in range(desk.pieces if other != seat else 0):
            start = desk.holes[seat, slot]
            if desk.steps[seat, start] > rim and desk.may_stop[other, start]:
                desk.moves[ply, count] = start * SPAN + end
                count += 1
    return count


@kernel
def list_moves(desk: Desk, ply: int, seat: int, retreat: int) -> int:
    """Put the seat's moves that lose at most `retreat` steps in `moves[ply]`, and count them."""
    cells, steps, may_stop = desk.cells, desk.steps, desk.may_stop
    count = 0
    for slot in range(desk.pieces):
        start = desk.holes[seat, slot]
        piece = cells[start]
        furthest = steps[seat, start] + retreat
        reached = _flood(desk, seat, start, not piece & 1)
        for way in range(6):
            end = desk.beside[start, way]
            desk.moves[ply, count] = start * SPAN + end
            count += (cells[end] == EMPTY) & (steps[seat, end] <= furthest) & may_stop[seat, end]
        for index in range(1, reached):
            end = desk.queue[index]
            cells[end] = EMPTY
            desk.moves[ply, count] = start * SPAN + end
            count += (steps[seat, end] <= furthest) & may_stop[seat, end]
        cells[start] = piece
    return _add_swaps(desk, ply, seat, count) if desk.swap else count
