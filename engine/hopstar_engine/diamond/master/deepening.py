"""Searching deeper and deeper until the time is up."""

from collections.abc import Iterator

import numpy as np

from hopstar_engine.diamond.master import weights
from hopstar_engine.diamond.master.desk import MOVE, NO_MOVE, PLIES, PLY, Desk
from hopstar_engine.diamond.master.network import estimate_all
from hopstar_engine.diamond.master.search import BOUNDLESS, begin, search
from hopstar_engine.diamond.master.study import STUDY, alarm, is_stopped
from hopstar_engine.diamond.state import DiamondState

_FIRST_DEPTH = 2
_HOPE = MOVE // 4
"""Less than in training, as a deep search has later chances to see what it pruned."""
_SAFE_LEADS = (3, 7)
_LEAST_REGARD = 0.3
_WHIM = MOVE // 30
"""Moves this close in value are chosen among by chance, so that games differ."""


def best_move(state: DiamondState, turn: int, deadline: float, salt: int) -> int:
    desk = _ready(state, turn)
    desk["salt"], desk["whim"] = salt, _WHIM
    desk["regard"] = int(desk["regard"] * _regard(desk, turn))
    if state.standings.idle > len(state.rules.seats):
        # Each side may see a little gain in waiting. Only moves forward break the deadlock.
        desk["retreat"] = -1
    _score(desk, turn, _FIRST_DEPTH)
    # An unfinished search still counts: it changes `best` only for a move that proved better.
    with alarm(desk, deadline):
        for depth in _depths(desk):
            _score(desk, turn, depth)
    return int(desk["best"])


def compare(state: DiamondState, turn: int, move: int, deadline: float) -> tuple[int, float]:
    """The best move, and how many moves' worth better than `move` it is at the same depth."""
    desk = _ready(state, turn)

    def verdict(depth: int, best: int) -> tuple[int, float]:
        desk["only"], desk["best"] = NO_MOVE, best
        top = _score(desk, turn, depth)
        best = int(desk["best"])
        if best == move:
            return best, 0.0
        desk["only"] = move
        return best, max(top - _score(desk, turn, depth), 0) / MOVE

    found = verdict(_FIRST_DEPTH, NO_MOVE)
    with alarm(desk, deadline):
        for depth in _depths(desk):
            deeper = verdict(depth, found[0])
            found = found if is_stopped(desk) else deeper
    return found


def _ready(state: DiamondState, turn: int) -> Desk:
    desk = STUDY.set_up(state, weights.for_playing(state.rules.setup))
    desk["memory_keys"] = desk["killers"] = 0
    begin(desk, turn)
    desk["hope"] = _HOPE
    return desk


def _regard(desk: Desk, turn: int) -> float:
    """How much the rivals' moves count. Far ahead, getting home is surer than holding them up."""
    estimate_all(desk, 0, turn)
    to_go = desk["to_go"][: desk["seats"]].tolist()
    own = to_go.pop(turn)
    lead = min((moves for moves in to_go if moves), default=own) - own
    return float(np.interp(lead, _SAFE_LEADS, (1, _LEAST_REGARD)))


def _depths(desk: Desk) -> Iterator[int]:
    for depth in range(_FIRST_DEPTH + 1, PLIES):
        if is_stopped(desk):
            return
        yield depth


def _score(desk: Desk, turn: int, depth: int) -> int:
    return search(desk, 0, turn, depth * PLY, -BOUNDLESS, BOUNDLESS, True)
