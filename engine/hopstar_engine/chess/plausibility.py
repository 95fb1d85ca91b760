"""Refusing positions that no game could reach, as far as that shows without retracing moves."""

from collections import Counter

from hopstar_engine.chess.board import Board
from hopstar_engine.chess.codes import KING, PAWN, members
from hopstar_engine.errors import InvalidSetup


def check(board: Board) -> None:
    grid, sides = board.tables.grid, board.tables.variant.sides
    for side in (0, 1):
        if (kings := board.bits[KING | side].bit_count()) != 1:
            raise InvalidSetup(
                f"{sides[side]} must have one king, not {kings}.",
                reason="king_count",
                at=_squares_of(board, KING | side),
                seat=side,
                wanted=1,
            )
        _check_numbers(board, side)
        _check_castling(board, side)
    for square in members(board.bits[0] | board.bits[1]):
        piece = board.cells[square]
        is_stray_pawn = piece & ~1 == PAWN and grid.points[square][1] in (1, grid.variant.ranks)
        if is_stray_pawn or grid.points[square][0] not in grid.piece(piece).levels:
            raise InvalidSetup(
                f"The {grid.title(piece)} cannot stand on {grid.names[square]}.",
                reason="misplaced",
                at=[grid.names[square]],
                seat=piece & 1,
            )
    if board.in_check(waiting := board.side ^ 1):
        raise InvalidSetup(
            f"{sides[waiting]} is in check, but is not to move.",
            reason="check_out_of_turn",
            at=_squares_of(board, KING | waiting),
            seat=waiting,
        )
    if board.placing and not board.placings(board.placing):
        raise InvalidSetup(
            "A placing is due, but no square qualifies for it.", reason="bad_placing"
        )
    if board.placing and board.clock:
        raise InvalidSetup(
            "A placing follows a capture, so the halfmove clock must be 0.", reason="bad_placing"
        )


def _squares_of(board: Board, *pieces: int) -> list[str]:
    names = board.tables.grid.names
    return [names[square] for square, piece in enumerate(board.cells) if piece in pieces]


def _check_numbers(board: Board, side: int) -> None:
    tables, grid = board.tables, board.tables.grid
    first_life = {risen: fallen for fallen, risen in tables.returns.items()}
    pieces = [piece for piece in (*board.cells, board.placing) if piece and piece & 1 == side]
    surplus = Counter(first_life.get(piece, piece) for piece in pieces) - Counter(grid.start)
    promoted = grid.start.count(PAWN | side) - board.cells.count(PAWN | side)
    for piece, count in surplus.items():
        promoted -= count
        if promoted < 0 or piece not in tables.promotions[side]:
            raise InvalidSetup(
                f"{tables.variant.sides[side]} has more of the {grid.title(piece)} than the start "
                "and promotions allow.",
                reason="too_many_pieces",
                at=_squares_of(board, piece, tables.returns.get(piece, piece)),
                seat=side,
            )


def _check_castling(board: Board, side: int) -> None:
    grid = board.tables.grid
    for castling in board.tables.castlings[side]:
        for square in (castling.king, castling.rook):
            if board.rights & castling.right and board.cells[square] != grid.start[square]:
                raise InvalidSetup(
                    f"The castling right {castling.letter} needs {grid.variant.sides[side]}'s "
                    f"{grid.title(grid.start[square])} on {grid.names[square]}.",
                    reason="bad_castling",
                    at=[grid.names[square]],
                    seat=side,
                )


def check_double_step(board: Board, square: int) -> None:
    grid, mover = board.tables.grid, board.side ^ 1
    ahead = grid.variant.files * (1 if mover else -1)
    if (
        board.placing
        or grid.own_rank(square, mover) != 3
        or board.cells[square + ahead] != PAWN | mover
    ):
        raise InvalidSetup(
            f"No pawn can just have passed over {grid.names[square]}.",
            reason="bad_en_passant",
            at=[grid.names[square]],
        )
