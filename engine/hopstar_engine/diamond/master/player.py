"""The master's turn."""

from random import Random

from hopstar_engine.diamond.cpu import finishing
from hopstar_engine.diamond.cpu.outlook import Outlook
from hopstar_engine.diamond.cpu.spelling import spell
from hopstar_engine.diamond.master import deepening, phases, plans, racing, tables
from hopstar_engine.diamond.state import DiamondState


def choose(state: DiamondState, chance: Random, deadline: float) -> str | None:
    """A move, by this `perf_counter` time. None if the way home is barred."""
    turn = state.turn
    assert turn is not None
    seat = state.rules.seats[turn]
    if win := finishing.win(Outlook(state, turn)):
        return spell(state, win.start, win.end)
    known = plans.recall(state, seat)
    if known or phases.is_race(state, seat) or phases.is_siege(state, seat):
        plan = racing.plan_race(state, turn, deadline, known)
        if not plan:
            return None
        plans.remember(state, seat, plan)
        move = plan[0]
    else:
        move = deepening.best_move(state, turn, deadline, chance.getrandbits(62))
    return spell(state, *tables.unpack(state.rules.board, move))
