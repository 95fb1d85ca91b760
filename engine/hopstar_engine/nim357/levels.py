"""The CPUs of 3-5-7. Each plays perfectly once few enough coins are left."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import xor
from random import Random

from hopstar_engine.nim357.state import NimState


def _is_lost(piles: Sequence[int]) -> bool:
    """Whether the seat to move loses against best play."""
    return reduce(xor, piles) == (0 if max(piles) > 1 else 1)


def _take_turn(sight: int, care: float, state: NimState, chance: Random, _seconds: float) -> str:
    """With more than `sight` coins left, the right move is found with the probability `care`."""
    after = {move: state.play(move).piles for move in state.legal_moves()}
    if sum(state.piles) > sight and chance.random() >= care:
        return chance.choice([move for move in after if any(after[move])] or list(after))
    if winning := [move for move in after if _is_lost(after[move])]:
        return chance.choice(winning)
    # Taking a single coin leaves the other seat the most turns in which to slip.
    most = max(map(sum, after.values()))
    return chance.choice([move for move in after if sum(after[move]) == most])


LEVELS = {
    "easy": partial(_take_turn, 2, 0.0),
    "normal": partial(_take_turn, 5, 0.25),
    "strong": partial(_take_turn, 9, 0.5),
    "master": partial(_take_turn, 15, 1.0),
}
