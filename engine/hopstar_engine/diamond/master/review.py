"""The master's opinion of a move that somebody else chose."""

from hopstar_engine.assessment import Assessment
from hopstar_engine.diamond.cpu.spelling import spell
from hopstar_engine.diamond.master import deepening, network, tables, weights
from hopstar_engine.diamond.master.study import STUDY
from hopstar_engine.diamond.state import DiamondState

_AS_GOOD = 0.1
"""A smaller cost than this many moves is within the noise of the estimates."""


def assess(state: DiamondState, move: str, deadline: float) -> Assessment:
    after = state.play(move)
    turn, board = state.turn, state.rules.board
    assert turn is not None
    to_go = _moves_to_go(after)
    played = tables.pack(board, board.holes[after.path[0]], board.holes[after.path[-1]])
    if not to_go[turn]:
        return Assessment(to_go, 0.0, None)
    best, cost = deepening.compare(state, turn, played, deadline)
    if cost < _AS_GOOD:
        return Assessment(to_go, 0.0, None)
    return Assessment(to_go, round(cost, 2), spell(state, *tables.unpack(board, best)))


def _moves_to_go(state: DiamondState) -> tuple[float, ...]:
    desk = STUDY.set_up(state, weights.for_playing(state.rules.setup))
    network.look(desk)
    network.estimate_all(desk, 0, -1 if state.turn is None else state.turn)
    return tuple(round(float(moves), 2) for moves in desk["to_go"][: len(state.rules.seats)])
