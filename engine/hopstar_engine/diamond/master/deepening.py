"""Searching deeper and deeper until the time is up."""

from collections.abc import Iterable, Iterator
from statistics import fmean

from hopstar_engine.diamond.master import temperament, weights
from hopstar_engine.diamond.master.buffers import BUFFERS, is_stopped, time_limit
from hopstar_engine.diamond.master.search import INFINITY, begin, search
from hopstar_engine.diamond.master.workspace import MOVE, NO_MOVE, PLIES, PLY, Workspace
from hopstar_engine.diamond.state import DiamondState

_FIRST_DEPTH = 2
_DEPTHS_AVERAGED = 3
_RANKED = 24
"""How many moves `rank` searches beyond the first depth."""
_FUTILITY_MARGIN = MOVE // 4
"""Smaller than in training, as a deep search has later chances to see what it pruned."""


def best_move(state: DiamondState, turn: int, deadline: float, salt: int) -> int:
    work = _first_look(state, turn, salt, temperament.NOISE)
    with time_limit(work, deadline):
        return _deepen(work, turn)


def best_move_within(state: DiamondState, turn: int, nodes: int, salt: int) -> int:
    """As `best_move`, but by visiting about so many positions, however long that takes."""
    work = _first_look(state, turn, salt, temperament.untimed_noise(state))
    work["node_limit"] = nodes
    return _deepen(work, turn)


def _first_look(state: DiamondState, turn: int, salt: int, noise: int) -> Workspace:
    """The shallowest search, which no limit cuts short."""
    work = _prepare(state, turn)
    work["salt"], work["noise"] = salt, noise
    temperament.adopt(work, state, turn)
    _score(work, turn, _FIRST_DEPTH)
    return work


def _deepen(work: Workspace, turn: int) -> int:
    # An unfinished search still counts: it changes `best` only for a move that proved better.
    for depth in _depths(work):
        _score(work, turn, depth)
    return int(work["best"])


def compare(state: DiamondState, turn: int, move: int, nodes: int) -> tuple[int, float]:
    """The best move, and how many moves' worth better than `move` it is at the same depth.

    It is limited by `nodes` and not by the clock, so it gives the same on a busy machine.
    """
    work = _prepare(state, turn)
    work["salt"] = 0

    def compare_at(depth: int, best: int) -> tuple[int, float]:
        work["only"], work["best"] = NO_MOVE, best
        top = _score(work, turn, depth)
        best = int(work["best"])
        if best == move:
            return best, 0.0
        work["only"] = move
        return best, max(top - _score(work, turn, depth), 0) / MOVE

    found = [compare_at(_FIRST_DEPTH, NO_MOVE)]
    work["node_limit"] = nodes
    for depth in _depths(work):
        deeper = compare_at(depth, found[-1][0])
        if not is_stopped(work):
            found.append(deeper)
    # A score swings with whose move the search ends on, which a mean evens out.
    return found[-1][0], fmean(cost for _, cost in found[-_DEPTHS_AVERAGED:])


def rank(
    state: DiamondState, turn: int, moves: Iterable[int], kept: int, nodes: int
) -> dict[int, float]:
    """The `kept` best of `moves`, best first, each with the mover's lead in moves once it is made.

    Each depth searches fewer of them, and all of those with a full window.
    """
    work = _prepare(state, turn)
    work["salt"] = 0
    scores: dict[int, list[int]] = {move: [] for move in moves}

    def lead(move: int) -> float:
        return fmean(scores[move][-_DEPTHS_AVERAGED:]) / MOVE + 1

    def score(move: int, depth: int) -> int:
        work["only"] = work["best"] = move
        return _score(work, turn, depth)

    for move, found in scores.items():
        found.append(score(move, _FIRST_DEPTH))
    best = sorted(scores, key=lead, reverse=True)
    work["node_limit"] = nodes
    for depth in _depths(work):
        del best[max(kept, _RANKED // (depth - _FIRST_DEPTH)) :]
        deeper = [score(move, depth) for move in best if not is_stopped(work)]
        if not is_stopped(work):
            for move, value in zip(best, deeper, strict=True):
                scores[move].append(value)
            best.sort(key=lead, reverse=True)
    return {move: lead(move) for move in best[:kept]}


def _prepare(state: DiamondState, turn: int) -> Workspace:
    work = BUFFERS.set_up(state, weights.for_playing(state.rules.setup))
    work["table_keys"] = work["killers"] = 0
    begin(work, turn)
    work["futility"] = _FUTILITY_MARGIN
    return work


def _depths(work: Workspace) -> Iterator[int]:
    for depth in range(_FIRST_DEPTH + 1, PLIES):
        if is_stopped(work):
            return
        yield depth


def _score(work: Workspace, turn: int, depth: int) -> int:
    return search(work, 0, turn, depth * PLY, -INFINITY, INFINITY, True)
