"""The master's opinion of a move that somebody else chose."""

from hopstar_engine.assessment import Assessment
from hopstar_engine.diamond.cpu.move_text import move_text
from hopstar_engine.diamond.master import deepening, network, phases, racing, tables, weights
from hopstar_engine.diamond.master.buffers import BUFFERS, NO_LIMIT
from hopstar_engine.diamond.state import DiamondState

_NODES_A_SECOND = 100_000
"""About what one core searches, in positions or in a beam's boards."""
_LEAST_COST = 0.1
"""A smaller cost than this many moves is within the noise of the estimates."""
_BEAM_RANGE = 12
"""With no more moves to go than this, a quick beam counts them better than a network guesses."""


def assess(state: DiamondState, move: str, seconds: float) -> Assessment:
    """The seconds become an amount of work, so that the verdict never depends on the clock."""
    nodes = int(min(seconds * _NODES_A_SECOND, NO_LIMIT))
    after = state.play(move)
    turn, board = state.turn, state.rules.board
    assert turn is not None
    played = tables.pack(board, board.holes[after.path[0]], board.holes[after.path[-1]])
    to_go = _estimates(after)
    best, cost = played, 0.0
    for seat, estimate in enumerate(to_go):
        if 0 < estimate <= _BEAM_RANGE and phases.should_plan_alone(after, state.rules.seats[seat]):
            to_go[seat] = float(len(racing.plan_race_within(after, seat, 0, ()))) or estimate
    if 0 < to_go[turn] <= _BEAM_RANGE and (plans := _plans(state, after, turn, played, nodes)):
        shortest, rest = plans
        best, cost, to_go[turn] = shortest[0], len(rest) + 1.0 - len(shortest), float(len(rest))
    elif to_go[turn]:
        best, cost = deepening.compare(state, turn, played, nodes)
    if cost < _LEAST_COST or best == played:
        return Assessment(tuple(to_go), 0.0, None)
    return Assessment(tuple(to_go), round(cost, 2), move_text(state, *tables.unpack(board, best)))


def _plans(
    state: DiamondState, after: DiamondState, turn: int, played: int, nodes: int
) -> tuple[racing.Plan, racing.Plan] | None:
    """In a race, the shortest ways home before and after the move."""
    if not phases.should_plan_alone(state, state.rules.seats[turn]):
        return None
    rest = racing.plan_race_within(after, turn, nodes // 2, ())
    if not rest:
        return None
    narrow = racing.plan_race_within(state, turn, 0, ())
    known = min((played, *rest), narrow or (played, *rest), key=len)
    return racing.plan_race_within(state, turn, nodes // 2, known), rest


def _estimates(state: DiamondState) -> list[float]:
    work = BUFFERS.set_up(state, weights.for_playing(state.rules.setup))
    network.refresh_sums(work)
    network.estimate_all(work, 0, -1 if state.turn is None else state.turn)
    return [round(float(moves), 2) for moves in work["to_go"][: len(state.rules.seats)]]
