"""Listing moves. Only `legal` asks whether a move leaves the king in check."""

from collections.abc import Iterator

from hopstar_engine.chess.board import Board
from hopstar_engine.chess.codes import BIT, EXCHANGE, PAWN, members, pack


def forcing(board: Board) -> list[int]:
    """Captures and promotions."""
    tables, cells, bits, side = board.tables, board.cells, board.bits, board.side
    targets, strikes = tables.targets, tables.strikes
    rivals = bits[side ^ 1]
    occupied = bits[side] | rivals
    pieces = board.active(side)
    promoting = pieces & bits[PAWN | side] & tables.last_step[side]
    pieces ^= promoting
    moves = _promotions(board, promoting) if promoting else []
    while pieces:
        origin = pieces.bit_length() - 1
        pieces ^= BIT[origin]
        victims = targets[cells[origin]][origin] & rivals
        while victims:
            target = victims.bit_length() - 1
            victims ^= BIT[target]
            lane, hurdle, move = strikes[cells[origin]][origin][target]
            if occupied & lane == hurdle:
                moves.append(move)
    if board.passed:
        moves += board.passing_captures(board.passed)
    return moves


def _promotions(board: Board, pawns: int) -> list[int]:
    tables, side = board.tables, board.side
    occupied = board.bits[0] | board.bits[1]
    moves = []
    for origin in members(pawns):
        moves += [
            move for lane, _, move in tables.walks[PAWN | side][origin] if not lane & occupied
        ]
        for target, (_, _, move) in tables.strikes[PAWN | side][origin].items():
            if BIT[target] & board.bits[side ^ 1]:
                moves.append(move)
    return [move | pack(0, 0, piece=piece) for move in moves for piece in tables.promotions[side]]


def quiet(board: Board) -> list[int]:
    """The moves that `forcing` leaves out."""
    tables, cells, bits, side = board.tables, board.cells, board.bits, board.side
    walks = tables.walks
    occupied = bits[0] | bits[1]
    pieces = board.active(side) & ~(bits[PAWN | side] & tables.last_step[side])
    moves = []
    while pieces:
        origin = pieces.bit_length() - 1
        pieces ^= BIT[origin]
        for lane, hurdle, move in walks[cells[origin]][origin]:
            if occupied & lane == hurdle:
                moves.append(move)
    if board.rights:
        for castling in tables.castlings[side]:
            if (
                board.rights & castling.right
                and not occupied & castling.lane
                and not board.attacks(side ^ 1, castling.king)
                and not board.attacks(side ^ 1, castling.crossed)
            ):
                moves.append(castling.move)
    if tables.exchanger:
        moves += _exchanges(board)
    return moves


def _exchanges(board: Board) -> list[int]:
    tables, king = board.tables, board.king(board.side)
    partner = tables.exchanger | board.side
    # The squares that both a king and a Frontier reach are the four beside them.
    beside = tables.targets[board.cells[king]][king] & tables.targets[partner][king]
    return [pack(king, square, EXCHANGE) for square in members(beside & board.bits[partner])]


def candidates(board: Board) -> list[int]:
    return board.placings(board.placing) if board.placing else quiet(board) + forcing(board)


def legal(board: Board) -> Iterator[tuple[int, Board]]:
    """Each legal move and the board after it, found only as they are asked for."""
    for move in candidates(board):
        after = board.after(move)
        # A placing need not answer a check, as the same side moves next.
        if board.placing or not after.in_check(board.side):
            yield move, after


def can_move(board: Board) -> bool:
    return next(legal(board), None) is not None
