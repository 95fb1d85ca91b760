"""Writing out a move that a CPU knows only by its start and end."""

from hopstar_engine.diamond import movement, notation
from hopstar_engine.diamond.board import EMPTY
from hopstar_engine.diamond.state import DiamondState


def move_text(state: DiamondState, start: int, end: int) -> str:
    """The legal move between these holes, as `legal_moves` has it."""
    assert state.turn is not None
    board, seat = state.rules.board, state.rules.seats[state.turn]
    if state.cells[end] != EMPTY:
        return notation.write_move(board, (start, end), notation.SWAP)
    return notation.write_move(board, movement.paths(board, seat, state.cells, start)[end])
