"""The `master` level: compiled searches, guided by networks that estimate moves to go.

The modules of this package load Numba and compile what its cache lacks, so they are imported only
here, when first needed. The time that this takes is not thinking time.
"""

import time
from random import Random

from hopstar_engine.assessment import Assessment
from hopstar_engine.diamond.state import DiamondState
from hopstar_engine.line import Line


def choose(state: DiamondState, chance: Random, seconds: float) -> str | None:
    """The master's move, or None if it finds the way home barred."""
    from hopstar_engine.diamond.master import player

    return player.choose(state, chance, time.perf_counter() + seconds)


def choose_within(state: DiamondState, chance: Random, nodes: int) -> str | None:
    """As `choose`, but for a number of positions, so that the move never depends on the clock."""
    from hopstar_engine.diamond.master import player

    return player.choose_within(state, chance, nodes)


def assess(state: DiamondState, move: str, seconds: float) -> Assessment:
    from hopstar_engine.diamond.master import review

    return review.assess(state, move, seconds)


def best_lines(state: DiamondState, count: int) -> tuple[Line, ...]:
    from hopstar_engine.diamond.master import lines

    return lines.best(state, count)


def warm_up() -> None:
    """Besides compiling, call each search once: Numba is slow to dispatch a first call."""
    for players in (1, 2, 3):
        state = DiamondState.begin({"players": players}, None)
        choose(state, Random(0), 0)
        assess(state, state.legal_moves()[0], 0)
