"""The master's best few moves in a position, with every seat's moves to go after each."""

from statistics import fmean

from hopstar_engine.diamond.master import deepening, network, phases, racing, tables, weights
from hopstar_engine.diamond.master.buffers import BUFFERS
from hopstar_engine.diamond.state import DiamondState
from hopstar_engine.line import Line

_NODES = 40_000
"""Positions searched at a table of two. A position costs in proportion to the seats."""
_BOARDS = 12_000
"""In a race, the boards looked at: half for the shortest way, and half for the other moves."""
_SPARE = 2
"""How many more moves are followed than are shown, as one of them may prove better."""
_BEAM_RANGE = 12
"""With no more moves to go than this, a quick beam counts them better than a network guesses."""

_Verdict = tuple[float, list[float]]
"""How good a move is, in moves, and each seat's moves to go after it."""


def best(state: DiamondState, count: int) -> tuple[Line, ...]:
    turn, board = state.turn, state.rules.board
    assert turn is not None
    after = {move: state.play(move) for move in state.legal_moves()}
    moves = {
        tables.pack(board, board.holes[then.path[0]], board.holes[then.path[-1]]): move
        for move, then in after.items()
    }
    states = {packed: after[move] for packed, move in moves.items()}
    verdicts = _race(state, turn, states, count) or _contest(state, turn, states, count)
    order = sorted(verdicts, key=lambda move: -verdicts[move][0])[:count]
    return tuple(
        Line(
            moves[move],
            states[move].path,
            tuple(round(left, 1) for left in verdicts[move][1]),
            round(verdicts[order[0]][0] - verdicts[move][0], 1),
        )
        for move in order
    )


def _race(
    state: DiamondState, turn: int, states: dict[int, DiamondState], count: int
) -> dict[int, _Verdict]:
    """Each move by the length of a way home after it. Empty unless the seat does best alone."""
    if not phases.should_plan_alone(state, state.rules.seats[turn]):
        return {}
    shortest = racing.plan_race_within(state, turn, _BOARDS // 2, ())
    if not shortest or shortest[0] not in states:
        return {}
    lengths = {shortest[0]: len(shortest) - 1}
    others = deepening.rank(state, turn, sorted(set(states) - set(lengths)), count + _SPARE, 0)
    for move in others:
        if not states[move].standings.distances[turn]:
            lengths[move] = 0
        elif plan := racing.plan_race_within(states[move], turn, _BOARDS // 2 // len(others), ()):
            lengths[move] = len(plan)
    verdicts = {}
    for move, length in lengths.items():
        to_go = _to_go(states[move])
        to_go[turn] = length
        verdicts[move] = -float(length), to_go
    return verdicts


def _contest(
    state: DiamondState, turn: int, states: dict[int, DiamondState], count: int
) -> dict[int, _Verdict]:
    nodes = 2 * _NODES // max(len(state.rules.seats), 2)
    leads = deepening.rank(state, turn, states, count + _SPARE, nodes)
    return {
        move: (lead, _with_lead(_to_go(states[move]), turn, lead)) for move, lead in leads.items()
    }


def _with_lead(to_go: list[float], turn: int, lead: float) -> list[float]:
    """The estimates, moved to show the lead that the search found, so that they fit the order."""
    rivals = [left for seat, left in enumerate(to_go) if left and seat != turn]
    if not (rivals and to_go[turn]):
        return to_go
    shift = (lead - (fmean(rivals) - to_go[turn])) / 2
    return [
        left and max(1.0, left - shift if seat == turn else left + shift)
        for seat, left in enumerate(to_go)
    ]


def _to_go(state: DiamondState) -> list[float]:
    work = BUFFERS.set_up(state, weights.for_playing(state.rules.setup))
    network.refresh_sums(work)
    network.estimate_all(work, 0, -1 if state.turn is None else state.turn)
    guesses = work["to_go"][: len(state.rules.seats)].tolist()
    return [
        _counted(state, seat, max(guess, 1.0)) if state.standings.distances[seat] else 0.0
        for seat, guess in enumerate(guesses)
    ]


def _counted(state: DiamondState, seat: int, guess: float) -> float:
    if guess > _BEAM_RANGE or not phases.should_plan_alone(state, state.rules.seats[seat]):
        return guess
    return len(racing.plan_race_within(state, seat, 0, ())) or guess
