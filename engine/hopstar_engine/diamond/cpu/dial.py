"""A CPU of any strength, set by one number.

Each whole number adds a skill, and the fraction is how often the CPU uses the next one.

    0 to 1   It notices a hop, and each further hop of a chain.
    1 to 2   It minds its stragglers.
    2 to 3   It looks ahead to its next turn.
    3 to 4   It makes the master's shallowest search.
    4 on     Each 1 multiplies that search's positions by ten.
"""

from functools import partial
from random import Random

from hopstar_engine.diamond import master
from hopstar_engine.diamond.cpu import finishing, racing
from hopstar_engine.diamond.cpu.levels import take_turn
from hopstar_engine.diamond.cpu.view import SeatView
from hopstar_engine.diamond.state import DiamondState

SEARCHES_ABOVE = 3
"""A higher setting needs the master's compiled code."""

_FEWEST_NODES = 10
_PATIENCE = 8
"""Plans made afresh each turn could go in circles. After so many rounds in which nobody advanced,
the plain rules for finishing take over, which cannot."""


def play(setting: float, state: DiamondState, chance: Random, seconds: float) -> str:
    if setting > SEARCHES_ABOVE and _searches(setting, state, chance):
        nodes = round(_FEWEST_NODES * 10 ** max(setting - SEARCHES_ABOVE - 1, 0))
        if move := master.choose_within(state, chance, nodes):
            return move
    return take_turn(_style(setting, chance), state, chance, seconds)


def _searches(setting: float, state: DiamondState, chance: Random) -> bool:
    assert state.turn is not None
    if state.standings.idle >= _PATIENCE * len(state.rules.seats):
        return False
    # The last pieces need sideways moves, which two ways of choosing would undo for each other.
    is_finishing = finishing.is_nearly_home(SeatView(state, state.turn))
    return is_finishing or chance.random() < setting - SEARCHES_ABOVE


def _style(setting: float, chance: Random) -> racing.Style:
    if setting < 1:
        return partial(racing.glancing, setting)
    styles = racing.easy, racing.careful, racing.strong
    return styles[min(int(setting + chance.random()), len(styles)) - 1]
