"""The master's turn."""

from random import Random

from hopstar_engine.diamond.cpu import finishing
from hopstar_engine.diamond.cpu.move_text import move_text
from hopstar_engine.diamond.cpu.view import Move, SeatView
from hopstar_engine.diamond.master import crowd, deepening, phases, plans, racing, tables
from hopstar_engine.diamond.state import DiamondState

_RACE_SHARE = 4
"""A race gets this many times less work, as it is planned afresh on every turn."""
_MOST_IN_A_CROWD = 4
"""At a table of six the tree seldom gets back to its own turn, and plays no better."""


def choose(state: DiamondState, chance: Random, deadline: float) -> str | None:
    """A move, by this `perf_counter` time. None if the way home is barred."""
    turn = state.turn
    assert turn is not None
    seat = state.rules.seats[turn]
    if forced := _forced(SeatView(state, turn)):
        return move_text(state, forced.start, forced.end)
    known = plans.recall(state, seat)
    if known or phases.should_plan_alone(state, seat):
        plan = racing.plan_race(state, turn, deadline, known)
        if not plan:
            return None
        plans.remember(state, seat, plan)
        move = plan[0]
    else:
        search = crowd.best_move if _is_crowded(state) else deepening.best_move
        move = search(state, turn, deadline, chance.getrandbits(62))
    return move_text(state, *tables.unpack(state.rules.board, move))


def choose_within(state: DiamondState, chance: Random, nodes: int) -> str | None:
    """A move, for so much work. It keeps no plan, so any process gives the same move."""
    turn, seats = state.turn, state.rules.seats
    assert turn is not None
    if forced := _forced(SeatView(state, turn)):
        return move_text(state, forced.start, forced.end)
    if phases.should_plan_alone(state, seats[turn]):
        plan = racing.plan_race_within(state, turn, nodes // _RACE_SHARE, ())
        if not plan:
            return None
        move = plan[0]
    else:
        # A position costs in proportion to the seats whose chances are estimated in it.
        share = 2 * nodes // len(seats)
        search = crowd.best_move_within if _is_crowded(state) else deepening.best_move_within
        move = search(state, turn, share, chance.getrandbits(62))
    return move_text(state, *tables.unpack(state.rules.board, move))


def _is_crowded(state: DiamondState) -> bool:
    distances = state.standings.distances
    return len(distances) <= _MOST_IN_A_CROWD and sum(left > 0 for left in distances) > 2


def _forced(view: SeatView) -> Move | None:
    # The networks learned with the swap, which frees a piece that has been walled in. Between two
    # players the search sees the wall coming; in a crowd it looks too few rounds ahead.
    may_be_walled_in = not view.rules.setup.swap and len(view.rules.seats) > 2
    return finishing.win(view) or (finishing.make_way(view) if may_be_walled_in else None)
