"""Alpha-beta search with iterative deepening, a transposition table and quiescence."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from time import perf_counter

from hopstar_engine.chess import movement
from hopstar_engine.chess.board import Board
from hopstar_engine.chess.codes import AFAR, KING, PAWN, SPECIAL, SQUARE
from hopstar_engine.chess.cpu import mates
from hopstar_engine.chess.cpu.evaluation import Evaluation
from hopstar_engine.chess.state import QUIET_PLIES, ChessState

_MATE = 100_000
_DEEPEST = 60
_WON = _MATE - 4 * _DEEPEST
_CONTEMPT = 15
_MOST_ENTRIES = 200_000
_QUIET_MOVES_TRIED = (0, 8, 14, 24)
"""By the depth left: after this many, only checks are tried, away from the best line."""


class _OutOfBudget(Exception):
    """The time or the work is used up."""


class Search:
    """One decision. Scores are for the side to move, and `total` is as `Evaluation` keeps it."""

    def __init__(self, state: ChessState, work: float = inf, deadline: float = inf) -> None:
        self._root = root = state.board
        self._work = work
        self._deadline = deadline
        self._evaluation = Evaluation(root)
        self._seen = {*state.history, root.key()}
        self._draw = [_CONTEMPT, _CONTEMPT]
        self._draw[root.side] = -_CONTEMPT
        self._table: dict[int, tuple[int, int, int, int]] = {}
        """By key: the depth searched, the least and the most that it scores, and the best move."""
        self._killers = [0] * (2 * _DEEPEST)
        self._history: list[dict[int, int]] = [{}, {}]
        """For each side, how often and how deeply each quiet move has refuted another."""
        self._best = 0

    def choose(self, noise: dict[int, int], depth: int = _DEEPEST, mate_in: int = 0) -> int:
        """The best of the legal moves in `noise`, each with its noise added to its score."""
        root, evaluation = self._root, self._evaluation
        total = evaluation.total(root)
        totals = {move: evaluation.total_after(root, move, total) for move in noise}
        moves = sorted(noise, key=lambda move: -totals[move] - noise[move])
        self._best = moves[0]
        with suppress(_OutOfBudget):
            for level in range(1, depth + 1 if len(moves) > 1 else 0):
                if level <= mate_in and (mate := mates.mating_move(root, level, self._spend)):
                    return mate
                score = self._search_root(moves, totals, noise, level)
                moves.insert(0, moves.pop(moves.index(self._best)))
                if _MATE - abs(score) <= level - 2:
                    break
        return self._best

    def _spend(self) -> None:
        self._work -= 1
        if self._work < 0 or perf_counter() > self._deadline:
            raise _OutOfBudget

    def _search_root(
        self, moves: list[int], totals: dict[int, int], noise: dict[int, int], depth: int
    ) -> int:
        root, alpha = self._root, -_MATE

        def score_of(move: int, depth: int, least: int, most: int) -> int:
            after = root.after(move)
            if root.placing:
                return self._search(after, totals[move], depth + 1, least, most, 0)
            return -self._search(after, -totals[move], depth, -most, -least, 1)

        for index, move in enumerate(moves):
            least = alpha - noise[move] if abs(alpha) < _WON else alpha
            if index and score_of(move, depth - 1, least, least + 1) <= least:
                continue
            score = score_of(move, depth - 1, least, _MATE)
            if score > least:
                alpha = score + noise[move] if abs(score) < _WON else score
                self._best = move
        return alpha

    def _search(self, board: Board, total: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        if board.placing:
            return self._place(board, total, depth, alpha, beta, ply)
        key = board.key()
        if key in self._seen or (board.clock >= QUIET_PLIES and movement.can_move(board)):
            return self._draw[board.side]
        checked = board.in_check(board.side)
        if ply >= _DEEPEST or (depth <= 0 and not checked):
            return self._quiesce(board, total, alpha, beta, ply)
        self._spend()
        depth = max(depth, 0) + checked
        first = 0
        if entry := self._table.get(key):
            searched, least, most, first = entry
            if searched >= depth and beta - alpha == 1:
                if (least := _shift_mate(least, -ply)) >= beta:
                    return least
                if (most := _shift_mate(most, -ply)) <= alpha:
                    return most
        static = None
        if not checked and beta - alpha == 1 and -_WON < beta < _WON:
            static = self._evaluation.judge(board, total)
            if static >= beta and self._can_prune(board, total, static, depth, beta, ply):
                return beta
        self._seen.add(key)
        score, move = self._try_moves(board, total, depth, alpha, beta, ply, first, static, checked)
        self._seen.discard(key)
        if entry or len(self._table) < _MOST_ENTRIES:
            kept = _shift_mate(score, ply)
            least, most = kept if score > alpha else -_MATE, kept if score < beta else _MATE
            self._table[key] = depth, least, most, move or first
        return score

    def _can_prune(
        self, board: Board, total: int, static: int, depth: int, beta: int, ply: int
    ) -> bool:
        """Whether the position is so good that its moves need no search."""
        if depth <= 3 and static - 90 * depth >= beta:
            return True
        bits, side = board.bits, board.side
        # With only pawns, having to move is often the whole trouble.
        if depth < 2 or bits[side] == bits[KING | side] | bits[PAWN | side]:
            return False
        shallower = depth - 3 - depth // 5
        return (
            self._search(board.after_pass(), -total, shallower, -beta, 1 - beta, ply + 1) <= -beta
        )

    def _try_moves(
        self,
        board: Board,
        total: int,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        first: int,
        static: int | None,
        checked: bool,
    ) -> tuple[int, int]:
        """The best score, and the move that has it if it is above `alpha`.

        `static` is given just where unpromising quiet moves may be left out.
        """
        side, search, total_after = board.side, self._search, self._evaluation.total_after
        best, best_move, tried = -_MATE, 0, 0
        allowance = None
        if static is not None and depth <= 3:
            allowance = 0 if static + 50 + 90 * depth <= alpha else _QUIET_MOVES_TRIED[depth]
        for move, is_late in self._ordered(board, first, ply, allowance):
            after = board.after(move)
            if after.in_check(side):
                continue
            child_total = -total_after(board, move, total)
            score = alpha + 1
            if is_late and tried >= 3 and depth >= 3 and not checked:
                cut = 1 + (tried >= 8) + (tried >= 24 and depth >= 5)
                score = -search(after, child_total, depth - 1 - cut, -alpha - 1, -alpha, ply + 1)
            elif tried and beta - alpha > 1:
                score = -search(after, child_total, depth - 1, -alpha - 1, -alpha, ply + 1)
            if score > alpha:
                score = -search(after, child_total, depth - 1, -beta, -alpha, ply + 1)
            tried += 1
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, move
                if score >= beta:
                    if not board.cells[move >> 9 & SQUARE]:
                        self._killers[ply] = move
                        self._history[side][move] = self._history[side].get(move, 0) + depth * depth
                    return score, move
        if not tried and (checked or not movement.can_move(board)):
            return (ply - _MATE if checked else self._draw[side]), 0
        return (best if allowance is None else max(best, alpha)), best_move

    def _ordered(
        self, board: Board, first: int, ply: int, allowance: int | None
    ) -> Iterator[tuple[int, bool]]:
        """The moves, likeliest first, each with whether it may be searched less deeply."""
        if first:
            yield first, False
        losing = []
        for move in self._captures(board):
            if move != first:
                if self._loses_material(board, move):
                    losing.append(move)
                else:
                    yield move, False
        cells, targets, king = board.cells, board.tables.targets, board.bits[KING | board.side ^ 1]
        quiet, killer = movement.quiet(board), self._killers[ply]
        if allowance != 0:
            if killer != first and killer in quiet:
                yield killer, False
            worth, history = self._evaluation.worth, self._history[board.side].get

            def priority(move: int) -> int:
                own = worth[cells[move & SQUARE]]
                return 16 * history(move, 0) + own[move >> 9 & SQUARE] - own[move & SQUARE]

            quiet.sort(key=priority, reverse=True)
        else:
            killer = 0
        for index, move in enumerate(quiet):
            if targets[cells[move & SQUARE]][move >> 9 & SQUARE] & king:
                if move != first and move != killer:
                    yield move, False
            elif (allowance is None or index < allowance) and move != first and move != killer:
                yield move, True
        for move in losing:
            yield move, True

    def _captures(self, board: Board) -> list[int]:
        """The greatest victims first, taken by the least attackers."""
        moves = movement.forcing(board)
        if len(moves) > 1:
            cells, values = board.cells, self._evaluation.values
            moves.sort(
                key=lambda move: (
                    (0 if move >> 18 == AFAR else values[cells[move & SQUARE]])
                    - 16 * (values[cells[move >> 9 & SQUARE]] + values[move >> 21])
                )
            )
        return moves

    def _loses_material(self, board: Board, move: int) -> bool:
        if move >= SPECIAL:
            return False
        cells, values, target = board.cells, self._evaluation.values, move >> 9
        return values[cells[move & SQUARE]] > values[cells[target]] + 50 and board.attacks(
            board.side ^ 1, target
        )

    def _quiesce(self, board: Board, total: int, alpha: int, beta: int, ply: int) -> int:
        """The score once the captures have run out. The side to move is not in check."""
        self._spend()
        evaluation = self._evaluation
        best = static = evaluation.judge(board, total)
        if best >= beta or ply >= _DEEPEST:
            return best
        for move in self._captures(board):
            gained = evaluation.total_after(board, move, total)
            optimistic = static + gained - total + 90
            if optimistic <= alpha:
                best = max(best, optimistic)
                continue
            if self._loses_material(board, move):
                continue
            after = board.after(move)
            if after.in_check(board.side):
                continue
            if after.placing or after.in_check(after.side):
                score = -self._search(after, -gained, 0, -beta, -max(alpha, best), ply + 1)
            else:
                score = -self._quiesce(after, -gained, -beta, -max(alpha, best), ply + 1)
            if score >= beta:
                return score
            best = max(best, score)
            alpha = max(alpha, best)
        return best

    def _place(self, board: Board, total: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        """A placing is followed by a move of the same side, so the score keeps its sign."""
        worth = self._evaluation.worth[board.placing]
        moves = sorted(board.placings(board.placing), key=lambda move: -worth[move & SQUARE])
        best = -_MATE
        for move in moves if depth > 1 or board.in_check(board.side) else moves[:1]:
            placed = total + worth[move & SQUARE]
            score = self._search(board.after(move), placed, depth, max(alpha, best), beta, ply)
            best = max(best, score)
            if best >= beta:
                break
        return best


def _shift_mate(score: int, plies: int) -> int:
    """The table counts a mate from its own position, and the search from the root."""
    if -_WON < score < _WON:
        return score
    return score + plies if score > 0 else score - plies
