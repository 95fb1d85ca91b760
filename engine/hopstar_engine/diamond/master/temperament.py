"""What the master's searches share when they play: caution, impatience, and variety."""

import numpy as np

from hopstar_engine.diamond.master.network import estimate_all
from hopstar_engine.diamond.master.workspace import MOVE, Workspace
from hopstar_engine.diamond.state import DiamondState

NOISE = MOVE // 30
"""Moves this close in value are chosen among by chance, so that games differ."""
_OPENING_NOISE = MOVE // 4
_OPENING_ROUNDS = 5
_SAFE_LEADS = (3, 7)
_LEAST_RIVAL_WEIGHT = 0.3


def untimed_noise(state: DiamondState) -> int:
    """With no clock to vary it, a search would play a few openings, which a rival could learn."""
    is_opening = state.standings.moves < _OPENING_ROUNDS * len(state.rules.seats)
    return _OPENING_NOISE if is_opening else NOISE


def adopt(work: Workspace, state: DiamondState, turn: int) -> None:
    """Suit a search that has been begun to how the game stands."""
    work["rival_weight"] = int(work["rival_weight"] * _rival_weight(work, turn))
    if state.standings.idle > len(state.rules.seats):
        # Each side may see a little gain in waiting. Only moves forward break the deadlock.
        work["retreat"] = -1


def _rival_weight(work: Workspace, turn: int) -> float:
    """How much delaying the rivals counts. With a big lead it is safer just to race home."""
    estimate_all(work, 0, turn)
    to_go = work["to_go"][: work["seats"]].tolist()
    own = to_go.pop(turn)
    lead = min((moves for moves in to_go if moves), default=own) - own
    return float(np.interp(lead, _SAFE_LEADS, (1, _LEAST_RIVAL_WEIGHT)))
