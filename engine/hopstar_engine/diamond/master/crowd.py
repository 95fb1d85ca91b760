"""Choosing a move against two rivals or more."""

import numpy as np

from hopstar_engine.diamond.master import temperament, weights
from hopstar_engine.diamond.master.buffers import BUFFERS, time_limit
from hopstar_engine.diamond.master.network import estimate_all
from hopstar_engine.diamond.master.search import begin
from hopstar_engine.diamond.master.tree import grow, plant, surest
from hopstar_engine.diamond.master.workspace import MOVE, Workspace
from hopstar_engine.diamond.state import DiamondState

_FIRST_LOOK = 128
"""Positions that are searched whatever the clock says."""
_AMBITION = 3
"""The rival that counts most is so many moves ahead. One far beyond that will not be caught."""
_NEARNESS = 3
"""A rival counts e times less for each so many moves that it is from there."""


def best_move(state: DiamondState, turn: int, deadline: float, salt: int) -> int:
    work = _search(state, turn, salt, temperament.NOISE, _FIRST_LOOK)
    with time_limit(work, deadline):
        grow(work, BUFFERS.tree)
    return surest(work, BUFFERS.tree)


def best_move_within(state: DiamondState, turn: int, nodes: int, salt: int) -> int:
    """As `best_move`, but by visiting so many positions, however long that takes."""
    work = _search(state, turn, salt, temperament.untimed_noise(state), nodes)
    return surest(work, BUFFERS.tree)


def _search(state: DiamondState, turn: int, salt: int, noise: int, nodes: int) -> Workspace:
    work = BUFFERS.set_up(state, weights.for_playing(state.rules.setup))
    begin(work, turn)
    temperament.adopt(work, state, turn)
    work["salt"], work["noise"], work["node_limit"] = salt, noise, nodes
    _set_stakes(work, turn)
    plant(BUFFERS.tree)
    grow(work, BUFFERS.tree)
    return work


def _set_stakes(work: Workspace, turn: int) -> None:
    """Share the weight of delaying the rivals among those that a place is at stake with."""
    estimate_all(work, 0, turn)
    to_go = work["to_go"][: work["seats"]].astype(float)
    shares = np.exp(-abs(to_go - to_go[turn] + _AMBITION) / _NEARNESS) * (to_go > 0)
    shares[turn] = 0
    stakes = shares / shares.sum() * work["rivals"] * work["rival_weight"] / MOVE
    stakes[turn] = -1
    BUFFERS.tree["stakes"][: len(stakes)] = stakes
