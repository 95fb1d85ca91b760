"""Scoring a position without looking ahead, in hundredths of a pawn."""

from functools import cache
from typing import NamedTuple

from hopstar_engine.chess.board import Board
from hopstar_engine.chess.codes import AFAR, BIT, DOUBLE_STEP, KING, PAWN, SQUARE, members
from hopstar_engine.chess.cpu import squares
from hopstar_engine.chess.tables import Tables

_PASSED = (0, 0, 8, 14, 28, 52, 88, 135)
"""For a pawn that no other can stop, by its rank."""


class _PawnMasks(NamedTuple):
    file: int
    next_files: int
    way_ahead: int
    shelter: int


@cache
def _pawn_masks(tables: Tables, side: int) -> list[_PawnMasks]:
    grid = tables.grid
    files = [0] * (tables.variant.files + 1)
    for square, (_, _, file) in enumerate(grid.points):
        files[file] |= BIT[square]
    ranks = [grid.rank_mask(rank, side) for rank in range(tables.variant.ranks + 1)]
    result = []
    for square, (_, _, file) in enumerate(grid.points):
        ahead = ranks[grid.own_rank(square, side) + 1 :]
        beside = files[file - 1] | files[file + 1]
        near = beside | files[file]
        result.append(_PawnMasks(files[file], beside, near & sum(ahead), near & sum(ahead[:2])))
    return result


class Evaluation:
    """The sum of `worth` over the pieces is kept up move by move, and `judge` adds the rest."""

    def __init__(self, root: Board) -> None:
        self._tables = tables = root.tables
        self.values = [0, 0] + [tables.grid.piece(code).value for code in range(2, len(root.bits))]
        lead = sum(self.values[piece] * (-1 if piece & 1 else 1) for piece in root.cells)
        leader = int(lead < 0)
        risks = [squares.danger(root, side) for side in (0, 1)]
        self.worth: list[list[int]] = [[0] * len(root.cells)] * len(root.bits)
        for side in (0, 1):
            # Thinking a little less of its own pieces makes the side that leads trade them.
            scale = 0.95 if side == leader and abs(lead) >= 250 else 1
            risen = [piece for piece in tables.returns.values() if piece & 1 == side]
            present = {piece for piece in root.cells if piece and piece & 1 == side}
            for piece in present.union(tables.promotions[side], risen):
                value = self.values[piece] * (scale if piece > PAWN + 1 else 1)
                bonuses = squares.bonuses(root, piece, risks[side])
                self.worth[piece] = [int(value + bonus) for bonus in bonuses]
        self._around = [_pawn_masks(tables, side) for side in (0, 1)]
        self._shelter = [int(11 * risk) for risk in risks]
        self._passing = [1 - 0.55 * risk for risk in risks]
        self._structures: dict[tuple[int, int, int, int], int] = {}
        self._mop_up = 0
        if abs(lead) >= 350 and squares.non_pawn_material(root, leader ^ 1) <= 550:
            self._mop_up = -8 if leader else 8
            hunted = self.worth[KING | leader ^ 1]
            hunted[:] = [2 * worth for worth in hunted]
            self.worth[KING | leader] = [worth // 4 for worth in self.worth[KING | leader]]

    def total(self, board: Board) -> int:
        """The sum of `worth`, for the side to move."""
        cells, worth, side = board.cells, self.worth, board.side
        own, other = (
            sum([worth[cells[square]][square] for square in members(board.bits[seat])])
            for seat in (side, side ^ 1)
        )
        return own - other

    def total_after(self, board: Board, move: int, total: int) -> int:
        """The sum of `worth` after `move`, for the side that makes it."""
        cells, worth = board.cells, self.worth
        origin, target, kind = move & SQUARE, move >> 9 & SQUARE, move >> 18
        if kind <= DOUBLE_STEP:
            own = worth[cells[origin]]
            return total + own[target] - own[origin] + worth[cells[target]][target]
        if kind == AFAR:
            return total + worth[cells[target]][target]
        after = board.after(move)
        return self.total(after) if after.side == board.side else -self.total(after)

    def judge(self, board: Board, total: int) -> int:
        """The score for the side to move."""
        bits = board.bits
        key = bits[KING], bits[KING | 1], bits[PAWN], bits[PAWN | 1]
        structure = self._structures.get(key)
        if structure is None:
            structure = self._structures[key] = self._structure(board)
        score = total - structure if board.side else total + structure
        if -450 < score < 450 and not bits[PAWN | board.side ^ (score < 0)]:
            # With no pawn to promote, a small lead is seldom enough to mate.
            return score // 4
        if board.clock > 20:
            return score * (220 - board.clock) // 200
        return score + 10

    def _structure(self, board: Board) -> int:
        """What the pawns and the kings are worth together, for seat 0."""
        kings = board.king(0), board.king(1)
        away = [squares.distances(self._tables, king) for king in kings]
        score = -self._mop_up * away[0][kings[1]]
        for side, sign in ((0, 1), (1, -1)):
            own, other = board.bits[PAWN | side], board.bits[PAWN | side ^ 1]
            around = self._around[side]
            points = self._shelter[side] * min(3, (own & around[kings[side]].shelter).bit_count())
            for pawn in members(own):
                file, next_files, way_ahead, _ = around[pawn]
                if own & file != BIT[pawn]:
                    points -= 7
                if not own & next_files:
                    points -= 11
                if not other & way_ahead:
                    escort = 1 + 0.06 * (away[side ^ 1][pawn] - away[side][pawn])
                    rank = self._tables.grid.own_rank(pawn, side)
                    points += int(_PASSED[rank] * self._passing[side] * escort)
            score += sign * points
        return score
