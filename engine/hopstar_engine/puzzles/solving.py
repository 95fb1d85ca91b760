"""Judging an attempt at a puzzle, and helping with one."""

from collections.abc import Sequence
from functools import cache, reduce

from hopstar_engine.diamond import movement, notation
from hopstar_engine.diamond.board import EMPTY
from hopstar_engine.diamond.rules import Rules
from hopstar_engine.diamond.state import DiamondState
from hopstar_engine.puzzles.collection import entries
from hopstar_engine.puzzles.model import Puzzle

Line = tuple[str, ...]


def solution_after(puzzle: Puzzle, moves: Sequence[str]) -> Line | None:
    """The rest of a solution that begins with `moves`, or `IllegalMove`.

    It is empty if they solve the puzzle, and None if no way of going on would meet par.
    """
    made = len(moves)
    if made > len(puzzle.solution):
        return None
    if tuple(moves) == puzzle.solution[:made]:
        return puzzle.solution[made:]
    state = _after(puzzle, moves)
    match puzzle.kind:
        case "finish":
            return _way_home(state, entries()[puzzle.id].ways, puzzle.par - made)
        case "chain":
            is_solved = _count_hops(state.rules, moves[0]) == puzzle.par
        case "best":
            is_solved = state.position == _after(puzzle, puzzle.solution).position
    return () if is_solved else None


def misplaced(rules: Rules, cells: str) -> int:
    """How many pieces of a seat alone must still move, and so the least moves that it needs."""
    seat = rules.seats[0]
    on_apex = seat.king if rules.setup.king else seat.plain
    return sum(cells[hole] != (on_apex if hole == seat.apex else seat.plain) for hole in seat.goal)


def _after(puzzle: Puzzle, moves: Sequence[str]) -> DiamondState:
    return reduce(DiamondState.play, moves, DiamondState.begin(puzzle.options, puzzle.position))


def _count_hops(rules: Rules, move: str) -> int:
    path, is_swap = notation.read_move(rules.board, move)
    return 0 if is_swap or rules.board.steps(*path[:2]) == 1 else len(path) - 1


def _way_home(state: DiamondState, ways: str, moves: int) -> Line | None:
    """A finish in so many moves.

    Every solution is made of `ways`, so trying only those is exact, and takes milliseconds.
    """
    rules, board, seat = state.rules, state.rules.board, state.rules.seats[0]
    pairs = [notation.read_move(board, way)[0] for way in ways.split()]

    @cache
    def search(cells: str, left: int) -> Line | None:
        if misplaced(rules, cells) > left:
            return None
        if not left:
            return ()
        for start, end in pairs:
            is_possible = cells[start] != EMPTY == cells[end]
            if is_possible and (path := movement.paths(board, seat, cells, start).get(end)):
                rest = search(movement.exchanged(cells, start, end), left - 1)
                if rest is not None:
                    return notation.write_move(board, path), *rest
        return None

    return search(state.cells, moves)
