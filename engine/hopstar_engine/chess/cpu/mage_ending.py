"""Perfect play when a king and a Mage face a bare king in Dragonchess.

The mate can be forced from few positions, and takes up to 27 moves, which no search sees. So it is
looked up in a table, which `mage_solver` writes.
"""

import lzma
from functools import cache
from importlib.resources import files

from hopstar_engine.chess import movement
from hopstar_engine.chess.board import Board
from hopstar_engine.chess.dragon import DRAGONCHESS
from hopstar_engine.chess.grid import Grid

TABLE = "mage_ending.xz"
_NEVER = 255


@cache
def read_table() -> bytes:
    return lzma.decompress(files("hopstar_engine.chess.cpu").joinpath(TABLE).read_bytes())


def folded(grid: Grid, mage: int, *others: int) -> list[int]:
    """The squares, mirrored so that the Mage stands in the quarter around a1."""
    _, mage_rank, mage_file = grid.points[mage]
    ranks, files = grid.variant.ranks, grid.variant.files
    return [
        grid.at[
            level,
            ranks + 1 - rank if mage_rank > ranks // 2 else rank,
            files - 1 - file if mage_file >= files // 2 else file,
        ]
        for level, rank, file in (grid.points[square] for square in (mage, *others))
    ]


@cache
def quarter(grid: Grid) -> list[int]:
    return [square for square in range(len(grid.points)) if folded(grid, square) == [square]]


def _mage(board: Board) -> int | None:
    """The Mage's square, if this is the ending."""
    if board.tables.variant is not DRAGONCHESS or (board.bits[0] | board.bits[1]).bit_count() != 3:
        return None
    code = board.tables.grid.codes["M"]
    mages = board.bits[code] | board.bits[code | 1]
    return mages.bit_length() - 1 if mages else None


def _moves_to_mate(board: Board) -> int:
    """With the bare king to move, the move that led here is counted too."""
    mage, grid = _mage(board), board.tables.grid
    if mage is None:
        return _NEVER
    side, count = board.cells[mage] & 1, len(grid.points)
    if board.side == side:
        return min((_moves_to_mate(after) for _, after in movement.legal(board)), default=_NEVER)
    mage, king, bare = folded(grid, mage, board.king(side), board.king(side ^ 1))
    return read_table()[(quarter(grid).index(mage) * count + king) * count + bare] or _NEVER


def best_moves(board: Board) -> list[int]:
    """The moves that mate soonest, or put the mate off longest. None outside this ending."""
    mage = _mage(board)
    if mage is None:
        return []
    lengths = {move: _moves_to_mate(after) for move, after in movement.legal(board)}
    best = (min if board.cells[mage] & 1 == board.side else max)(lengths.values())
    return [move for move, length in lengths.items() if length == best]
