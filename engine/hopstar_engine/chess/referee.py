"""Reading a move and allowing it, or saying why not."""

import re

from hopstar_engine.chess import movement, notation
from hopstar_engine.chess.board import Board
from hopstar_engine.chess.codes import BIT, PROMOTION, SPECIAL, pack, unpack
from hopstar_engine.errors import IllegalMove
from hopstar_engine.quoting import quoted

_ON_ONE_BOARD = re.compile("([a-h][1-8])([a-h][1-8])[a-z]?")
_ON_THREE = re.compile("([1-3][a-l][1-8])-([1-3][a-l][1-8])")
_PLACING = re.compile("H@([a-h][1-8])")


def judge(board: Board, text: str) -> tuple[int, Board]:
    """The move that `text` names and the board after it, or `IllegalMove`."""
    tables = board.tables
    is_flat = tables.variant.levels == 1
    written = text if isinstance(text, str) else ""
    if tables.returns and (found := _PLACING.fullmatch(written)):
        move = _placing(board, found[1])
        return move, board.after(move)
    found = (_ON_ONE_BOARD if is_flat else _ON_THREE).fullmatch(written)
    if not found:
        example = "e2e4" if is_flat else "2g2-2g3"
        raise IllegalMove(f"A move is written like {example}, not {quoted(text)}.", "malformed")
    if board.placing:
        raise IllegalMove("The phoenix must be placed first, such as H@c1.", "placing_due")
    move = _move(board, tables.grid.squares[found[1]], tables.grid.squares[found[2]], text)
    after = board.after(move)
    if after.in_check(board.side):
        raise IllegalMove("That would leave your king in check.", "leaves_check")
    return move, after


def _placing(board: Board, name: str) -> int:
    square = board.tables.grid.squares[name]
    if not board.placing:
        raise IllegalMove("No phoenix is waiting to be placed.", "no_placing_due")
    if not BIT[square] & board.tables.back_rank[board.side]:
        raise IllegalMove("The phoenix returns on your own back rank.", "not_back_rank")
    if board.cells[square]:
        raise IllegalMove(f"The phoenix needs an empty square, and {name} is taken.", "occupied")
    for move in board.placings(board.placing):
        if unpack(move)[1] == square:
            return move
    raise IllegalMove(f"On {name} the phoenix would attack the king.", "placing_gives_check")


def _move(board: Board, origin: int, target: int, text: str) -> int:
    tables, grid = board.tables, board.tables.grid
    piece, start = board.cells[origin], grid.names[origin]
    if not piece:
        raise IllegalMove(f"There is no piece on {start}.", "no_piece")
    subject = f"The {grid.title(piece)} on {start}"
    if piece & 1 != board.side:
        raise IllegalMove(f"{subject} is not yours.", "not_your_piece")
    if not BIT[origin] & board.active(board.side):
        raise IllegalMove(f"{subject} is frozen by the basilisk under it.", "frozen")
    ends = pack(origin, target)
    spellings = {
        notation.write_move(tables, move): move
        for move in movement.candidates(board)
        if move % SPECIAL == ends
    }
    if text in spellings:
        return spellings[text]
    if spellings:
        promotes = any(unpack(move)[2] == PROMOTION for move in spellings.values())
        raise IllegalMove(
            f"That move is written {' or '.join(spellings)}.",
            "bad_promotion" if promotes else "malformed",
        )
    for castling in tables.castlings[board.side]:
        if castling.move % SPECIAL == ends and origin == board.king(board.side):
            raise IllegalMove(
                "Castling needs two pieces that have not moved and nothing between them, and the "
                "king may not start in check or pass through it.",
                "cannot_castle",
            )
    raise IllegalMove(f"{subject} cannot move to {grid.names[target]}.", "cannot_move_there")
