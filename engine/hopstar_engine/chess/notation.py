"""Positions and moves as text: FEN and UCI on one board, and a form of their own on three."""

import re

from hopstar_engine.chess import plausibility
from hopstar_engine.chess.board import Board
from hopstar_engine.chess.codes import EXCHANGE, PLACING, unpack
from hopstar_engine.chess.tables import Tables
from hopstar_engine.errors import InvalidSetup
from hopstar_engine.quoting import quoted

LAST_MOVE_NUMBER = 999_999
_COUNT = re.compile("[0-9]{1,6}")


def opening(tables: Tables) -> str:
    variant = tables.variant
    return f"{variant.start} {variant.turns[0]}{' KQkq - 0 1' if variant.levels == 1 else ''}"


def write_position(board: Board, number: int) -> str:
    tables = board.tables
    text = f"{tables.grid.write(board.cells)} {tables.variant.turns[board.side]}"
    if tables.variant.levels > 1:
        return text
    castlings = tables.castlings[0] + tables.castlings[1]
    rights = "".join(castling.letter for castling in castlings if board.rights & castling.right)
    passed = tables.grid.names[board.passed] if board.passed else "-"
    return f"{text} {rights or '-'} {passed} {board.clock} {number}{' *' if board.placing else ''}"


def read_position(tables: Tables, text: str) -> tuple[Board, int]:
    """The board and the number of the move, or `InvalidSetup`."""
    variant = tables.variant
    fields = text.split()
    _check_field_count(tables, len(fields))
    cells = tables.grid.read(fields[: variant.levels])
    turn, *rest = fields[variant.levels :]
    if turn not in tuple(variant.turns):
        choices = " or ".join(variant.turns)
        raise InvalidSetup(f"The side to move is {choices}, not {quoted(turn)}.")
    rights, passed, clock, number, placing = rest + ["-", "-", "0", "1", ""][len(rest) :]
    board = Board.holding(
        tables,
        bytes(cells),
        variant.turns.index(turn),
        _read_rights(tables, rights),
        _read_count("halfmove clock", clock, 0),
    )
    if placing:
        if placing != "*":
            raise InvalidSetup(f"The seventh field can only be *, not {quoted(placing)}.")
        board.placing = next(piece for piece in tables.returns.values() if piece & 1 == board.side)
    plausibility.check(board)
    if passed != "-":
        if passed not in tables.grid.squares:
            raise InvalidSetup(f"The en passant field is a square or -, not {quoted(passed)}.")
        square = tables.grid.squares[passed]
        plausibility.check_double_step(board, square)
        if not cells[square]:
            board.note_double_step(square)
    return board, _read_count("move number", number, 1)


def _check_field_count(tables: Tables, count: int) -> None:
    if tables.variant.levels > 1:
        if count != tables.variant.levels + 1:
            raise InvalidSetup(
                f"A position has 4 fields, the three levels and the side to move, not {count}."
            )
    elif count not in ((4, 6, 7) if tables.returns else (4, 6)):
        raise InvalidSetup(
            "A position has 6 fields (the pieces, the side to move, castling, en passant and two "
            f"counts), not {count}."
        )


def _read_rights(tables: Tables, text: str) -> int:
    if text == "-":
        return 0
    rights = {each.letter: each.right for each in tables.castlings[0] + tables.castlings[1]}
    if len(set(text) & set(rights)) != len(text):
        raise InvalidSetup(f"The castling field is some of KQkq, or -, not {quoted(text)}.")
    return sum(rights[letter] for letter in text)


def _read_count(name: str, text: str, least: int) -> int:
    if not _COUNT.fullmatch(text) or int(text) < least:
        raise InvalidSetup(
            f"The {name} must be from {least} to {LAST_MOVE_NUMBER}, not {quoted(text)}."
        )
    return int(text)


def write_move(tables: Tables, move: int) -> str:
    grid = tables.grid
    origin, target, kind, piece = unpack(move)
    if tables.variant.levels > 1:
        return f"{grid.names[origin]}-{grid.names[target]}"
    if kind == PLACING:
        fallen = next(code for code, risen in tables.returns.items() if risen == piece)
        return f"{grid.piece(fallen).letter}@{grid.names[target]}"
    suffix = "s" if kind == EXCHANGE else grid.letters[piece].lower() if piece else ""
    return f"{grid.names[origin]}{grid.names[target]}{suffix}"
