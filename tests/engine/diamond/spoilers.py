"""Players who would rather block than win. Each takes a state and dice, and gives a move."""

import re
from collections.abc import Callable, Collection
from random import Random

from hopstar_engine import State

Spoiler = Callable[[State, Random], str]


def ends(move: str) -> tuple[str, str]:
    holes = re.split("[-~]", move)
    return holes[0], holes[-1]


def parker(parked: Collection[str]) -> Spoiler:
    """Races with every piece but those on the `parked` holes."""

    def choose(state: State, chance: Random) -> str:
        moves = list(state.legal_moves())
        free = [move for move in moves if ends(move)[0] not in parked] or moves
        chance.shuffle(free)
        return min(free, key=lambda move: state.play(move).facts()["distances"][state.turn])

    return choose


def homebody(state: State, chance: Random) -> str:
    """Goes back home when it can, and otherwise stirs as little as it must."""
    home = state.layout()["seats"][state.turn]["home"]
    moves = list(state.legal_moves())
    chance.shuffle(moves)
    return max(moves, key=lambda move: (ends(move)[1] in home) - (ends(move)[0] in home))
