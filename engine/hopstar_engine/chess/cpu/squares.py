"""What each piece is worth on each square, judged once for the position that a search starts at."""

from functools import cache
from statistics import mean

from hopstar_engine.chess.board import Board
from hopstar_engine.chess.codes import KING, PAWN, members
from hopstar_engine.chess.tables import Tables

_HEAVY = 900
_ACTIVITY = 50
"""What doubling the squares that it attacks is worth to a piece."""


def non_pawn_material(board: Board, side: int) -> int:
    """The value of the pieces of `side` other than its pawns."""
    codes = range(PAWN + 2 + side, len(board.bits), 2)
    return sum(board.tables.grid.piece(code).value * board.bits[code].bit_count() for code in codes)


def danger(board: Board, side: int) -> float:
    """How much force is left to attack the king of `side`: 1 at the start and 0 in an endgame."""
    grid = board.tables.grid
    full = sum(grid.piece(code).value for code in grid.start if code > PAWN + 1 and not code & 1)
    return min(1.0, max(0.0, (non_pawn_material(board, side ^ 1) / full - 0.3) / 0.55))


@cache
def distances(tables: Tables, square: int) -> list[int]:
    """How many files and ranks lie between this square and each other one."""
    _, rank, file = tables.grid.points[square]
    return [abs(rank - r) + abs(file - f) for _, r, f in tables.grid.points]


@cache
def _activity(tables: Tables, piece: int) -> list[float]:
    """How many more squares than usual the piece attacks from each square, as a share."""
    grid = tables.grid
    home_level = grid.points[grid.start.index(KING)][0]
    # Most of what is worth attacking stands on the kings' level.
    weights = [1.0 if level == home_level else 0.5 for level, _, _ in grid.points]
    counts = [
        sum([weights[target] * 0.7 ** route[0].bit_count() for target, route in routes.items()])
        for routes in tables.strikes[piece]
    ]
    usual = mean(filter(None, counts))
    return [count / usual - 1 for count in counts]


@cache
def _placements(tables: Tables, side: int) -> list[tuple[int, int, int]]:
    """Each square's ranks from the back rank of `side`, and its files and ranks from an edge."""
    grid, variant = tables.grid, tables.variant
    return [
        (
            grid.own_rank(square, side) - 1,
            min(file, variant.files - 1 - file) * 8 // variant.files,
            min(rank - 1, variant.ranks - rank),
        )
        for square, (_, rank, file) in enumerate(grid.points)
    ]


def bonuses(board: Board, piece: int, risk: float) -> list[float]:
    """What each square adds to the value of `piece`, whose king is in `risk` of attack."""
    tables, side = board.tables, piece & 1
    placements = _placements(tables, side)
    if piece ^ side == KING:
        return _king(tables, side, risk)
    if piece ^ side == PAWN:
        return [
            risk * (-2, -2, 3, 11)[inward] * min(ahead - 1, 2) + (7 - 5 * risk) * (ahead - 1)
            for ahead, inward, _ in placements
        ]
    kind = tables.grid.piece(piece)
    # Heavy pieces that come out early only get chased.
    scope = _ACTIVITY * (1 - 0.8 * risk if kind.castles or kind.value >= _HEAVY else 1)
    if kind.value < 200:
        scope = 5
    nearness = 1.5 if kind.value < 200 else 4 - 2 * risk
    away = distances(tables, board.king(side ^ 1))
    result = [
        scope * share - nearness * (distance - 7)
        for share, distance in zip(_activity(tables, piece), away, strict=True)
    ]
    if kind.castles:
        closed = {tables.grid.points[pawn][2] for pawn in members(board.bits[PAWN | side])}
        for square, (ahead, inward, _) in enumerate(placements):
            is_open = tables.grid.points[square][2] not in closed
            result[square] += 16 * is_open + 14 * (ahead == 6) + 3 * inward * (ahead == 0)
    elif 200 <= kind.value < _HEAVY:
        for square in members(tables.back_rank[side]):
            result[square] -= 12 * risk
    return result


def _king(tables: Tables, side: int, risk: float) -> list[float]:
    grid = tables.grid
    home_level = grid.points[grid.start.index(KING)][0]
    return [
        risk * ((20, 35, 10, -5)[inward] - 28 * ahead)
        + (1 - risk) * 11 * (inward + middle - 3)
        - 70 * (level != home_level)
        for (ahead, inward, middle), (level, _, _) in zip(
            _placements(tables, side), grid.points, strict=True
        )
    ]
