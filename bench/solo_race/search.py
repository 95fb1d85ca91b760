"""A wide beam search that meets itself in the middle.

A race played backwards on a board turned over is a race too. So where one position of the beam is
another turned over, the way to the first and the way back from the second make a whole race. In the
first half the beam favours positions that look like themselves turned over. The network alone
passes those by, though the shortest races go through them.
"""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.solo_race.scoring import CHILD, list_children
from hopstar_engine.diamond.cpu.move_text import move_text
from hopstar_engine.diamond.master import racing, tables
from hopstar_engine.diamond.master.buffers import BUFFERS
from hopstar_engine.diamond.master.workspace import EMPTY, SPAN
from hopstar_engine.diamond.state import DiamondState

_SPARE = 3
"""So many children are listed for each that is kept, as many are duplicates."""
_SAMPLE = 5000
_NARROWING = 2
"""After halfway the beam shrinks by this at each move, as the network gets more exact."""

Line = list[tuple[int, int]]


class Level(NamedTuple):
    """The positions after so many moves, sorted by a hash that a mirror image shares."""

    hashes: NDArray[np.int64]
    parents: NDArray[np.int32]
    moves: NDArray[np.int32]


def shortest_line(preset: str, width: int, symmetry: float) -> list[str]:
    start = DiamondState.begin({"preset": preset, "players": 1}, None)
    # This also readies the workspace for these rules.
    best = [divmod(move, SPAN) for move in racing.plan_race_within(start, 0, 0, ())]
    halfway, images = len(best) // 2, _images(start)
    numbers = np.random.default_rng(0).integers(1 << 62, size=(256, images.shape[1]))
    numbers = np.moveaxis(numbers[:, images], 1, 2)
    boards = tables.encode(start.cells)[None].copy()
    holes = np.flatnonzero(boards[0, : images.shape[1]])
    hashes = np.bitwise_xor.reduce(numbers[boards[0, holes], holes])[None]
    levels = [Level(hashes[:, 0], np.zeros(1, np.int32), np.zeros(1, np.int32))]
    while len(levels) < len(best):
        late = max(len(levels) - halfway, 0)
        wanted = max(width // _NARROWING**late, min(width, 30_000))
        children = _children(boards, images[2:], 0.0 if late else symmetry, _SPARE * wanted)
        parents, (starts, ends) = children["parent"], np.divmod(children["move"], SPAN)
        pieces = boards[parents, starts]
        hashes = hashes[parents] ^ numbers[pieces, starts] ^ numbers[pieces, ends]
        _, distinct = np.unique(hashes[:, :2].min(axis=1), return_index=True)
        kept = distinct[np.sort(np.argsort(children["score"][distinct], kind="stable")[:wanted])]
        boards, hashes, each = boards[parents[kept]], hashes[kept], np.arange(len(kept))
        boards[each, starts[kept]], boards[each, ends[kept]] = EMPTY, pieces[kept]
        levels.append(Level(hashes[:, :2].min(axis=1), parents[kept], children["move"][kept]))
        best = _meeting(start, levels, hashes[:, 2:].min(axis=1), images[2:], len(best)) or best
    return _written(start, best)


def _images(start: DiamondState) -> NDArray[np.int64]:
    """Where each hole goes: as it is, mirrored, turned over, and both."""
    points = [start.rules.board.points[hole] for hole in start.rules.board.names]
    bottom = max(y for _, y in points)
    ways = (1, 0), (-1, 0), (1, bottom), (-1, bottom)
    return np.array([[points.index((by * x, abs(top - y))) for x, y in points] for by, top in ways])


def _children(
    boards: NDArray[np.uint8], turns: NDArray[np.int64], symmetry: float, wanted: int
) -> NDArray[Any]:
    """About the best so many. A sample of the boards says what score that takes."""
    step = max(len(boards) // _SAMPLE, 1)
    found = np.empty(2 * wanted + 500 * _SAMPLE, CHILD)
    count = list_children(BUFFERS.work, boards[::step].copy(), turns, symmetry, np.inf, found)
    cutoff = np.sort(found["score"][:count])[min(wanted // step, count - 1)]
    return found[: list_children(BUFFERS.work, boards, turns, symmetry, float(cutoff), found)]


def _meeting(
    start: DiamondState,
    levels: list[Level],
    turned: NDArray[np.int64],
    turns: NDArray[np.int64],
    to_beat: int,
) -> Line | None:
    """The shortest race through the last level. `turned` has its positions' hashes, turned over."""
    made, order = len(levels) - 1, np.argsort(turned)
    for rest, level in enumerate(levels[: to_beat - made]):
        places = np.searchsorted(turned[order], level.hashes).clip(max=len(order) - 1)
        for met in np.flatnonzero(turned[order[places]] == level.hashes)[:1]:
            there, back = _line_to(levels, order[places[met]]), _line_to(levels[: rest + 1], met)
            middle, other = (reduce(_moved, one, _pieces(start)) for one in (there, back))
            turn = next(one for one in turns if {one[h]: p for h, p in other.items()} == middle)
            return there + [(turn[end], turn[begin]) for begin, end in reversed(back)]
    return None


def _line_to(levels: list[Level], index: int) -> Line:
    line = []
    for level in reversed(levels[1:]):
        line.append(divmod(int(level.moves[index]), SPAN))
        index = level.parents[index]
    return line[::-1]


def _pieces(state: DiamondState) -> dict[int, str]:
    cells = enumerate(state.cells.replace("/", ""))
    return {hole: piece for hole, piece in cells if piece.isalpha()}


def _moved(pieces: dict[int, str], move: tuple[int, int]) -> dict[int, str]:
    return {move[1] if hole == move[0] else hole: piece for hole, piece in pieces.items()}


def _written(state: DiamondState, line: Line) -> list[str]:
    moves = []
    for begin, end in line:
        moves.append(move_text(state, *tables.unpack(state.rules.board, begin * SPAN + end)))
        state = state.play(moves[-1])
    assert state.reason == "finished"
    return moves
