"""Proving short mates exactly, which a search that prunes could overlook."""

from collections.abc import Callable, Iterator

from hopstar_engine.chess import movement
from hopstar_engine.chess.board import Board
from hopstar_engine.chess.codes import BIT, SPECIAL, SQUARE, members
from hopstar_engine.chess.state import QUIET_PLIES


def mating_move(board: Board, moves: int, spend: Callable[[], None]) -> int | None:
    """A move that forces mate within `moves` moves. Placings are not counted."""
    if board.placing:
        placings = movement.legal(board)
        return next((move for move, after in placings if mating_move(after, moves, spend)), None)
    for move in movement.candidates(board) if moves > 1 else _possible_checks(board):
        spend()
        after = board.after(move)
        if (
            (moves > 1 or after.in_check(after.side))
            and not after.in_check(board.side)
            and _is_lost(after, moves - 1, spend)
        ):
            return move
    return None


def _is_lost(board: Board, moves: int, spend: Callable[[], None]) -> bool:
    can_move = False
    for _, after in movement.legal(board):
        can_move = True
        if board.placing:
            if not _is_lost(after, moves, spend):
                return False
            continue
        is_drawn = max(board.clock, after.clock) >= QUIET_PLIES
        if not moves or is_drawn or not mating_move(after, moves, spend):
            return False
    return can_move or board.in_check(board.side)


def _possible_checks(board: Board) -> Iterator[int]:
    """Every move that gives check, and few others."""
    tables, cells, side = board.tables, board.cells, board.side
    king = board.king(side ^ 1)
    # A move that touches one of these can open a line, set a hurdle, or thaw an attacker.
    sensitive = board.bits[tables.freezer | side ^ 1] if tables.freezer else 0
    for origin in members(tables.sources[side][king] & board.bits[side]):
        if route := tables.strikes[cells[origin]][origin].get(king):
            sensitive |= route[0]
    targets, king_bit = tables.targets, BIT[king]
    for move in movement.candidates(board):
        origin, target = move & SQUARE, move >> 9
        if (
            move >= SPECIAL
            or targets[cells[origin]][target] & king_bit
            or (sensitive and sensitive & (BIT[origin] | BIT[target]))
        ):
            yield move
