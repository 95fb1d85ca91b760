"""Each seat's pieces as that seat sees them, so that turning or mirroring a board hides nothing."""

from hopstar_engine.chess.codes import members
from hopstar_engine.chess.state import ChessState
from hopstar_engine.diamond.board import TIPS
from hopstar_engine.diamond.state import DiamondState

Army = frozenset[tuple[int, ...]]
Armies = list[tuple[Army, Army]]
"""For each seat, its army and the mirror image of that."""


def diamond_armies(state: DiamondState) -> Armies:
    """Kings count as plain pieces, as the same rules without them play much alike."""
    board = state.rules.board

    def seen_from(tip: int, hole: int, hand: int) -> tuple[int, ...]:
        corners = (board.apexes[(tip + hand * turn) % TIPS] for turn in range(TIPS))
        return tuple(board.steps(hole, corner) for corner in corners)

    def army(seat: int, hand: int) -> Army:
        own = state.rules.seats[seat]
        return frozenset(seen_from(own.tip, hole, hand) for hole in own.pieces(state.cells))

    return [(army(seat, 1), army(seat, -1)) for seat in range(len(state.rules.seats))]


def chess_armies(state: ChessState) -> Armies:
    board, grid = state.board, state.board.tables.grid

    def piece(square: int, side: int, is_mirrored: bool) -> tuple[int, ...]:
        level, _, file = grid.points[square]
        across = grid.variant.files - 1 - file if is_mirrored else file
        return board.cells[square] // 2, level, grid.own_rank(square, side), across

    def army(side: int, is_mirrored: bool) -> Army:
        return frozenset(piece(square, side, is_mirrored) for square in members(board.bits[side]))

    return [(army(side, False), army(side, True)) for side in (0, 1)]
