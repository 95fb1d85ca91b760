"""Boards, pieces and moves, described for a client that knows no rules."""

from typing import Any

from hopstar_engine.chess import codes, notation
from hopstar_engine.chess.board import Board, second_piece
from hopstar_engine.chess.grid import Grid
from hopstar_engine.chess.variant import Piece, Way

_KINDS = {
    codes.AFAR: "afar",
    codes.CASTLE: "castle",
    codes.EN_PASSANT: "en_passant",
    codes.EXCHANGE: "exchange",
    codes.PLACING: "placing",
    codes.PROMOTION: "promotion",
}


def layout(grid: Grid) -> dict[str, Any]:
    variant = grid.variant
    return {
        "files": variant.files,
        "ranks": variant.ranks,
        "levels": variant.levels,
        "pieces": [_piece(grid, piece) for piece in variant.pieces],
    }


def _piece(grid: Grid, piece: Piece) -> dict[str, Any]:
    powers = {
        "promotes_to": list(piece.promotes_to),
        "returns_as": piece.returns_as,
        "castles": piece.castles,
        "exchanges": piece.exchanges,
        "freezes": piece.freezes,
    }
    return {
        "letter": piece.letter,
        "name": piece.name,
        "levels": piece.levels,
        "moves": [_way(grid, piece, way) for way in piece.ways],
    } | _those_that_apply(powers)


def _way(grid: Grid, piece: Piece, way: Way) -> dict[str, Any]:
    starts = zip(grid.names, grid.start, strict=True)
    conditions = {
        "hops": way.hops,
        "rank": way.rank,
        "gate": way.gate and way.gate._asdict(),
        "home": way.home and [name for name, code in starts if code == grid.codes[piece.letter]],
    }
    return {
        "levels": [list(pair) for pair in way.levels],
        "offsets": [list(offset) for offset in way.offsets],
        "mode": way.mode,
        "reach": min(way.reach, grid.variant.files - 1),
    } | _those_that_apply(conditions)


def position_facts(board: Board) -> dict[str, Any]:
    grid, bits = board.tables.grid, board.bits
    frozen = (bits[0] | bits[1]) ^ (board.active(0) | board.active(1))
    return _those_that_apply(
        {
            "check": board.in_check(board.side) and grid.names[board.king(board.side)],
            "frozen": sorted(grid.names[square] for square in codes.members(frozen)),
            "placing": board.placing and grid.letters[board.placing],
        }
    )


def move_facts(board: Board, move: int) -> dict[str, Any]:
    """What `move` does to `board`, beyond taking a piece from one square to another."""
    grid = board.tables.grid
    _, _, kind, brought = codes.unpack(move)
    square = board.victim_square(move)
    captures = codes.BIT[square] & board.bits[board.side ^ 1]
    second = second_piece(board.tables, move) if kind in (codes.CASTLE, codes.EXCHANGE) else ()
    return _those_that_apply(
        {
            "kind": _KINDS.get(kind, captures and "capture"),
            "piece": brought and grid.letters[brought],
            "captured": captures
            and {"square": grid.names[square], "piece": grid.letters[board.cells[square]]},
            "second": second and {"from": grid.names[second[0]], "to": grid.names[second[1]]},
        }
    )


def path(grid: Grid, move: int) -> tuple[str, ...]:
    origin, target, kind, _ = codes.unpack(move)
    squares = (target,) if kind == codes.PLACING else (origin, target)
    return tuple(grid.names[square] for square in squares)


def choice(board: Board, move: int) -> dict[str, Any]:
    *origin, target = path(board.tables.grid, move)
    return {
        "move": notation.write_move(board.tables, move),
        "from": origin[0] if origin else None,
        "to": target,
        "kind": "move",
    } | move_facts(board, move)


def _those_that_apply(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}
