"""What every level knows about the end of a game, where taking the best gain is not enough.

Each function gives a move, or None when it has nothing to do.
"""

from random import Random

from hopstar_engine.diamond import movement
from hopstar_engine.diamond.board import EMPTY
from hopstar_engine.diamond.cpu.view import Move, SeatView
from hopstar_engine.diamond.rules import OWNER

_LAST_FEW = 2


def win(view: SeatView) -> Move | None:
    if sum(hole not in view.seat.goal for hole in view.seat.pieces(view.cells)) > 1:
        return None
    return next((m for m in view.all_moves(view.cells) if view.gain(m) == view.distance), None)


def swap(view: SeatView) -> Move | None:
    """Swap in the piece that is furthest behind. The apex is for the king, and only the apex."""
    seat, cells = view.seat, view.cells
    swaps = [
        Move(start, end, cells[start], seat.to_go[start] - seat.to_go[end])
        for start, end in movement.swaps(view.rules, seat, cells)
        if not view.rules.setup.king or (cells[start] == seat.king) == (end == seat.apex)
    ]
    return max(swaps, key=view.gain, default=None)


def make_way(view: SeatView) -> Move | None:
    """Leave another seat's goal before its owner walls the piece in."""
    for hole in view.in_the_way:
        if OWNER.get(view.cells[hole]) == view.seat.number:
            clear = view.board.names.keys() - view.avoided[view.cells[hole]]
            if move := view.route([hole], clear):
                return move
    return None


def free_the_apex(view: SeatView) -> Move | None:
    """Back plain pieces away, the deepest that can move first, until the king's hole is empty."""
    seat, cells = view.seat, view.cells
    if not view.rules.setup.king or cells[seat.apex] != seat.plain:
        return None
    alone = cells.replace(seat.plain, EMPTY).replace(seat.king, EMPTY)
    if not view.ends(movement.put(alone, seat.apex, seat.plain), seat.apex):
        return None
    retreats = [move for move in view.moves(cells) if move.rows < 0 and move.start in seat.goal]
    return min(retreats, key=lambda move: (seat.to_go[move.start], -move.rows), default=None)


def is_nearly_home(view: SeatView) -> bool:
    """Only the seat's own pieces count: a goal is also full before its first occupant sets out."""
    seat, cells = view.seat, view.cells
    inside = sum(cells[hole] == seat.plain for hole in seat.goal)
    return cells.count(seat.plain) - inside <= _LAST_FEW


def bring_the_king(view: SeatView) -> Move | None:
    """Take the king to the apex, even if that means leaving the goal to clear a line into it."""
    seat = view.seat
    king = view.cells.find(seat.king)
    if king < 0:
        return None
    if view.king_waits and king in seat.goal:
        return view.route([king], view.board.names.keys() - view.avoided[seat.king])
    return view.route([king], [seat.apex], avoiding=view.in_the_way)


def fill_the_goal(view: SeatView) -> Move | None:
    """Close up inside the goal, and bring in whichever piece has the shortest way."""
    seat, cells = view.seat, view.cells
    avoided = view.avoided[seat.plain]
    inward = [move for move in view.moves(cells) if move.rows > 0 and move.end in seat.goal]
    if plain := [move for move in inward if move.piece == seat.plain]:
        return max(plain, key=lambda move: (move.start not in seat.goal, move.rows))
    outside = [h for h in seat.pieces(cells) if cells[h] == seat.plain and h not in seat.goal]
    return view.route(outside, set(seat.goal) - avoided, avoiding=avoided)


def wait(view: SeatView, chance: Random) -> Move:
    """With the way barred, keep as close as can be: a stalled game goes by distance."""
    moves = view.moves(view.cells) or view.all_moves(view.cells)
    if not moves:
        start, end = next(movement.swaps(view.rules, view.seat, view.cells))
        return Move(start, end, view.cells[start], 0)
    goal = view.seat.goal
    chance.shuffle(moves)
    return max(
        moves, key=lambda move: (view.gain(move), move.end in goal or move.start not in goal)
    )
